"""The part of engine/wording.py that every tracked move needs, apart so that the rest can wait."""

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
