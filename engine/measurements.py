"""The measurements behind a shot's call, in words. They name nobody, so they need no state."""

# build: joins engine.referee

from __future__ import annotations

from engine import events as kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event

MEASUREMENTS = {
    kinds.IN_RANGE: "Range {}, {} mm",
    kinds.OUT_OF_RANGE: "Out of range by {} mm",
    kinds.OUT_OF_ARC: "Out of arc by {} mm",
    kinds.UNSEEN: "Unseen at range {}",
}


def in_words(event: Event) -> str:
    return MEASUREMENTS[event[0]].format(*event[1:])
