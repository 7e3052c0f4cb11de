"""Taking a backup from a computer, if the players agree."""

from __future__ import annotations

from boards.keys.switches import elapsed
from saves import transfer
from ui.canvas import BODY
from ui.widgets import confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_TITLE = "Restore a backup"
_ASK = "It replaces all the matches, names and settings here."
_CHUNK = 128


def restore(device: Device) -> Flow[str]:
    """Receive a backup, and ask whether to restore it.

    Return the game whose match to go back to, if the store is kept.
    """
    board, canvas = device.board, device.canvas
    canvas.page(_TITLE)
    canvas.prose("A computer is sending it. Nothing changes until you say so.", 0, BODY)
    canvas.show()
    board.tone(0)
    device.saver.flush()
    # The journal's copy of the sector holds it, since a used heap may have no 4 KB in one piece.
    image, outcome = device.store.journal.image, transfer.GARBLED
    try:
        if transfer.receive(board, image):
            outcome = yield from _ask(device)
        if outcome == transfer.RESTORED:
            canvas.wait()
            if not device.saver.replace_store():
                outcome = transfer.FAILED
    finally:
        for at in range(0, len(image), _CHUNK):
            image[at : at + _CHUNK] = board.store[at : at + _CHUNK]
    is_replaced = outcome in (transfer.RESTORED, transfer.FAILED)
    canvas.wait()
    if is_replaced:
        device.apply_preferences()
    device.keys.forget()
    print(outcome)
    if is_replaced and device.store.trouble:
        from menus.home.trouble import at_boot

        yield from at_boot(device, True)
    return "" if is_replaced else device.game


def _ask(device: Device) -> Flow[str]:
    agrees = yield from ask_in_time(device, _TITLE, _ASK, "Keep what is here", "Replace it all")
    if agrees is None:
        return transfer.UNANSWERED
    return transfer.RESTORED if agrees else transfer.KEPT


def ask_in_time(device: Device, title: str, ask: str, no: str, yes: str) -> Flow[bool | None]:
    """Put a computer's question to the players. Return their answer, or None if none comes."""
    asking = confirm(device.canvas, title, ask, no, yes)
    next(asking)
    device.canvas.show()
    device.keys.forget()  # they were meant for another screen
    print(transfer.ASKING)
    began = device.board.ticks()
    try:
        while (left := transfer.ANSWER_MS - elapsed(device.board.ticks(), began)) > 0:
            if (key := (yield left)) is not None:
                asking.send(key)
    except StopIteration as answer:
        return bool(answer.value)
    return None
