"""Saying what is wrong, at boot or after a fault, and offering a way on."""

from __future__ import annotations

from engine import GAMES
from games.catalogue import about
from saves.journal import DAMAGED, FOREIGN, NEWER
from saves.store import NO_GAME, SHRUNK
from shell.device import IN_A_GAME
from ui.font import fit, plain
from ui.widgets import choose, confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_STORE = {
    DAMAGED: "Part of the save is damaged. All that came before the damage is kept.",
    FOREIGN: "The store holds another program's data. It stays until you say otherwise.",
    NEWER: "The save is from a newer Tallyho. Update to open it. It stays until you say otherwise.",
}


def at_boot(device: Device) -> Flow[str]:
    """Returns the game whose match a deep sleep cut short, if there is one."""
    board, canvas = device.board, device.canvas
    note, board.waking_note = board.waking_note, 0
    if note:
        canvas.wait()
        device.keys.forget()  # the key that woke it does nothing else
    if board.is_battery_low():
        yield from message(canvas, "Battery low", "Change or charge it soon.")
    for complaint in () if note else board.complaints:
        yield from message(canvas, "Check a setting", plain(complaint))
    if device.store.trouble:
        yield from message(canvas, "The save", _STORE[device.store.trouble])
    slept_in = [game for game in device.store.open_games() if IN_A_GAME + GAMES.index(game) == note]
    return slept_in[0] if slept_in else ""


def tell_of_shrinking(device: Device) -> Flow:
    """The store remembers which matches lost their history, until the players have read this."""
    live = device.saver.match
    for index in device.saver.kept(SHRUNK):
        text = "Play goes on, but the early history is gone: undo cannot go back far."
        if index == NO_GAME:
            text = "Room has been made, and nothing was lost. Play goes on."
        elif not (live and live.setup.game == GAMES[index]):
            title = about(GAMES[index]).TITLE
            text = f"Your {title} match can still be resumed, but its early history is gone."
        yield from message(device.canvas, "The save was full", text)
    device.saver.keep(SHRUNK, b"")


def offer_to_drop(device: Device, game: str) -> Flow[bool]:
    """For a match that fills the store and cannot shrink. Returns whether it has gone."""
    title = about(game).TITLE
    text = f"Your {title} match fills it, and cannot be shortened. Resume that one to see why."
    yield from message(device.canvas, "The save is full", text)
    ask = f"Drop your {title} match, to make room?"
    if is_dropped := (yield from confirm(device.canvas, "No room", ask, "Keep it", "Drop it")):
        device.saver.close(game)
    return is_dropped


def after_fault(device: Device, fault: str) -> Flow:
    rows, saved = ["Home"], device.store.open_games()
    ask = f"{fit(fault, 100)}. The serial port has the details."
    if saved:
        rows = ["Resume the match", "Drop the last step"] + rows
    chosen = yield from choose(device.canvas, "Something went wrong", rows, ask=ask)
    if chosen is not None and rows[chosen] != "Home":
        from shell.opening import resume

        device.canvas.wait()
        yield from resume(device, saved[0], chosen == 1)
