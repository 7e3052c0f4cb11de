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
    from shell.device import Device
    from ui.keys import Flow


def catch_up(device: Device, setup: Setup, log: Log) -> Flow[Match | None]:
    """Return the match at the end of its log, or None if the players leave a broken one alone."""
    match: Match = Match(setup, log)
    try:
        if len(log) and CHECKPOINT in device.store.kept:
            from saves.checkpoint import skip_to_checkpoint

            skip_to_checkpoint(device.store, match)
        match.catch_up()
    except Exception as error:
        from ui.widgets import confirm

        device.board.report(error)
        ask = f"Step {match.played + 1} of {len(match.log)} cannot be played. Drop it and the rest?"
        if not (yield from confirm(device.canvas, "Cannot resume", ask, "Leave it", "Drop it")):
            return None
        dropped = len(log) - match.played
        match.rewind(match.played, False)
        device.saver.note(setup.game, UNDO, pack((dropped, 0)))
    return match
