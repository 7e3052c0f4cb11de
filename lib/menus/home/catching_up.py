"""Replaying a match's log, and getting past an action that cannot be played."""

from __future__ import annotations

from engine.actions import UNDO
from engine.match import Match
from engine.packing import pack
from saves.store import CHECKPOINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Log
    from engine.setup import Setup
    from saves.store import Store
    from shell.device import Device
    from ui.keys import Flow

_ERASE_IS_NEAR = 200  # bytes of room: the pilots may fill them before any screen comes
_LEFT_UNCOUNTED = 20  # actions: more than a snapshot leaves after it


def catch_up(device: Device, setup: Setup, log: Log | None, dropped: int) -> Flow[Match | None]:
    """`dropped` is how many of the store's actions the log lacks."""
    match: Match = Match(setup, log)
    try:
        _replay(device.store, match)
    except Exception as error:
        from ui.widgets import confirm

        device.board.report(error)
        ask = f"Step {match.played + 1} of {len(match.log)} cannot be played. Drop it and the rest?"
        if not (yield from confirm(device.canvas, "Cannot resume", ask, "Leave it", "Drop it")):
            return None
        dropped += len(match.log) - match.played
        match.rewind(match.played, False)
    if dropped:
        device.saver.match = match
        device.saver.note(UNDO, pack((dropped, 0)))
    return match


def _replay(store: Store, match: Match) -> None:
    if len(match.log) and CHECKPOINT in store.kept:
        from saves.checkpoint import skip_to_checkpoint

        skip_to_checkpoint(store, match)
    if not match.played and store.journal.room < _ERASE_IS_NEAR:
        from engine.luck import catch_up_counting

        catch_up_counting(match, _LEFT_UNCOUNTED)  # or the snapshot would replay it all again
    match.catch_up()
