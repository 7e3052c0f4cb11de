"""Asking before a new match replaces a saved one that has no result."""

from __future__ import annotations

from engine.referee import Referee
from saves.compaction import replay
from saves.logbook import log_result
from ui.widgets import confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.protocols import About
    from saves.store import Slot
    from shell.device import Device
    from ui.keys import Flow


def may_replace(device: Device, slot: Slot, about: About) -> Flow[bool]:
    """Return whether a new match may replace a saved one.

    Only a replay can tell if that is over: version 1 kept no results, and the power can go just
    before one.
    """
    is_over = _log_if_over(device, slot, len(about.SEATS))
    ask = f"Your {about.TITLE} match is not finished."
    return is_over or (
        yield from confirm(device.canvas, "New match", ask, "Keep it", "Drop it and start")
    )


def _log_if_over(device: Device, slot: Slot, seats: int) -> bool:
    """Log a saved match if it is over, and return whether it is.

    One that cannot be played just now is taken to be unfinished.
    """
    saver = device.saver
    try:
        match = replay(saver, slot)
    except Exception:  # a match that faults must not bar the way to a new one
        return False
    if not match:
        return False
    if match.state.over:
        log_result(saver, Referee(match, device.dice, saver.recorder(match.setup.game)), seats)
    return match.state.over
