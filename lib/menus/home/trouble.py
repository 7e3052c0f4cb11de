"""Saying what is wrong, at boot or after a fault, and offering a way on."""

from __future__ import annotations

from engine import GAMES
from games.catalogue import about
from saves.journal import DAMAGED, FOREIGN, NEWER
from saves.saver import EMPTIED, LOST, TOLD
from saves.store import NO_GAME, NO_SPARE, SHRUNK
from ui.font import fit, plain
from ui.widgets import choose, confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_FAULT = "Something went wrong"
_STORE = {
    DAMAGED: "Part of the save is damaged. All that came before the damage is kept.",
    FOREIGN: "The store holds another program's data. It stays until you say otherwise.",
    NEWER: "The save is from a newer Tallyho. Update to open it. It stays until you say otherwise.",
}
_LOST = "The power went during an erase, and the spare copy cannot be read. Saves have been lost."
_NO_SPARE = (
    "A power cut could lose the saves. To get one, delete any saves.bin and run tallyho deploy."
)


def at_boot(device: Device, has_restarted: bool) -> Flow:
    """Say what is wrong with the store, and after a power-on with the battery and the settings."""
    board, canvas = device.board, device.canvas
    if not has_restarted:
        if board.is_battery_low():
            yield from message(canvas, "Battery low", "Change or charge it soon.")
        for complaint in board.complaints:
            yield from message(canvas, "Check a setting", plain(complaint))
    if device.store.trouble:
        yield from message(canvas, "The save", _STORE[device.store.trouble])


def tell_of_spare(device: Device) -> Flow:
    """Say that the saves have no spare copy or have been lost, or offer the newest copy."""
    saver = device.saver
    if saver.notice == EMPTIED:
        yield from _offer_the_copy(device)
    elif saver.notice == LOST:
        yield from message(device.canvas, "The save", _LOST)
    else:
        yield from message(device.canvas, "No spare copy", _NO_SPARE)
        device.store.keep(NO_SPARE, TOLD)  # if there is room: this is not worth an erase
    saver.notice = 0


def _offer_the_copy(device: Device) -> Flow:
    from saves.spare import read_newest

    saver, ask = device.saver, "The drive has an earlier copy of it."
    if not (
        yield from confirm(device.canvas, "The save is empty", ask, "Start afresh", "Use the copy")
    ):
        device.store.keep(NO_SPARE, b"")  # any record will do, for this not to be asked again
        return
    device.canvas.wait()
    try:
        if read_newest(saver.spare, device.store.journal.image):
            saver.replace_store()
    finally:
        device.store.reload()
    device.apply_preferences()


def tell_of_saves(device: Device) -> Flow:
    """Say that the disk refuses the saves or takes them again, and that the store was full."""
    disk = device.disk
    if disk and disk.failure != disk.told:
        disk.told, what = disk.failure, "This match is" if device.game else "Changes are"
        if disk.failure:
            text = f"{plain(disk.failure)}. {what} not being saved. Play on: saving will resume."
            yield from message(device.canvas, "Cannot save", text)
        else:
            yield from message(device.canvas, "Saving again", "Everything is saved.")
    if device.saver.kept(SHRUNK):
        yield from _tell_of_shrinking(device)


def _tell_of_shrinking(device: Device) -> Flow:
    """Say which matches lost their history.

    The store remembers them until the players have read this.
    """
    for index in device.saver.kept(SHRUNK):
        text = "Play goes on, but the early history is gone: undo cannot go back far."
        if index == NO_GAME:
            text = "Room has been made, and nothing was lost. Play goes on."
        elif GAMES[index] != device.game:
            title = about(GAMES[index]).TITLE
            text = f"Your {title} match can still be resumed, but its early history is gone."
        yield from message(device.canvas, "The save was full", text)
    device.saver.keep(SHRUNK, b"")


def offer_to_drop(device: Device, game: str) -> Flow[bool]:
    """Offer to drop a match that fills the store and cannot shrink. Return whether it has gone."""
    title = about(game).TITLE
    text = f"Your {title} match fills it, and cannot be shortened. Resume that one to see why."
    yield from message(device.canvas, "The save is full", text)
    ask = f"Drop your {title} match, to make room?"
    if is_dropped := (yield from confirm(device.canvas, "No room", ask, "Keep it", "Drop it")):
        device.saver.close(game)
    return is_dropped


def after_fault(device: Device, fault: str) -> Flow[str]:
    """Say that something went wrong. Return the game whose match to resume, if any."""
    canvas, game = device.canvas, device.game
    ask = f"{fit(fault, 100)}. The serial port has the details."
    if game not in device.store.open_games():  # a paused match had no part in it
        yield from choose(canvas, _FAULT, ["Home"], ask=ask)
        return ""
    title = about(game).TITLE
    rows = (("Resume", title), "Drop the last step", "Home")
    while (chosen := (yield from choose(canvas, _FAULT, rows, ask=ask))) == 1:
        sure = f"Drop the last step of your {title} match?"
        if (yield from confirm(canvas, "All agreed?", sure, "Keep it", "Drop it")):
            from saves.matches import drop_last_step

            drop_last_step(device.saver, game)
            break
    canvas.wait()
    return game if chosen in (0, 1) else ""
