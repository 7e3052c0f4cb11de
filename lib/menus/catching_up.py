"""Replaying a match's log, and getting past an action that cannot be played."""

from __future__ import annotations

from engine.actions import UNDO
from engine.match import Match
from engine.packing import pack
from ui.widgets import confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Log
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def catch_up(device: Device, setup: Setup, log: Log | None, dropped: int) -> Flow[Match | None]:
    """`dropped` is how many of the store's actions the log lacks."""
    match: Match = Match(setup, log)
    try:
        match.catch_up()
    except Exception as error:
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
