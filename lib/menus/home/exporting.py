"""Giving the store to a computer while a match of Jets is unfinished, and may hold a secret."""

from __future__ import annotations

from engine import GAMES
from engine.actions import LOOK
from engine.jets.phases import INITIATIVE, UNKNOWN
from menus.home.restoring import ask_in_time
from saves import transfer
from saves.dump import print_store
from saves.store import RESULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from saves.saver import Saver
    from shell.device import Device
    from ui.keys import Flow

_TITLE = "Copy the saves?"
_ASK = "A computer would get a Jets dial that is face down."


def export(device: Device) -> Flow[str]:
    """Print the store, unless the players keep a dial back. Return the game to go back to."""
    print(transfer.CHECKING)
    device.canvas.wait()
    if _has_dial_face_down(device):
        agrees = yield from ask_in_time(device, _TITLE, _ASK, "Send nothing", "Send, as a look")
        device.canvas.wait()
        if not agrees:
            print(transfer.UNANSWERED if agrees is None else transfer.KEPT)
            return device.game
        _count_look(device.saver)
    print_store(device.board.store)
    return device.game


def _has_dial_face_down(device: Device) -> bool:
    """Return whether the saved match has one. A match that cannot be replayed may."""
    with device.memory.borrow():
        from saves.compaction import replay

        slot = device.store.slot("jets")
        match = slot and replay(device.saver, slot)
        if not match:
            return True
        state: State = match.state  # type: ignore[assignment]
        hidden = state.pieces() if state.phase <= INITIATIVE else state.waiting
        return not state.over and any(state.dials[piece] != UNKNOWN for piece in hidden)


def _count_look(saver: Saver) -> None:
    """Add a look to the Jets match, and leave the matches in the order that they were played."""
    games = [GAMES[slot.game] for slot in saver.store.slots]
    saver.note("jets", LOOK)
    for game in games[games.index("jets") + 1 :]:
        if slot := saver.store.slot(game):
            saver.note(game, RESULT, slot.result)  # an entry that changes nothing
