"""Match records on the desktop: the engine's reader and writer, with files and millimetres."""

from collections.abc import Sequence
from typing import Any

from engine.card import Card
from engine.geometry import MM
from engine.jets.fighters import Fighter
from engine.record.reader import Replay
from sim.inputs.files import built_in_card


def read_record(text: str, roster: Sequence[Fighter] = (), card: Card | None = None) -> Replay:
    """Referee a record; the result's `state` is where it ends. Raises Refused, with the line."""
    return Replay(roster, card, built_in_card).read(text)


def final_state(replay: Replay) -> dict[str, Any]:
    """What `replay --json` prints."""
    summary = replay.summary()
    for piece in summary.get("pieces", {}).values():
        for axis in piece.keys() & {"x", "y"}:
            piece[axis] = round(piece[axis] / MM, 3)
    return summary
