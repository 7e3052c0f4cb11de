"""Match records on the desktop: the engine's reader and writer, with files and millimetres."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

from engine.card import Card
from engine.geometry import MM
from engine.jets.fighters import Fighter
from engine.record.reader import MAX_LINES, TOO_LONG, Replay
from sim.errors import BadInput
from sim.inputs.files import built_in_card, read_lines

_HELD_IN_MEMORY = 1024 * 1024


def read_record_lines(path: Path) -> Iterator[str]:
    """Yield a record's lines, once all are counted. They are copied, as a pipe is read once."""
    with SpooledTemporaryFile(_HELD_IN_MEMORY, "w+", encoding="utf-8", newline="\n") as copy:
        for number, line in enumerate(read_lines(path), 1):
            if number > MAX_LINES:
                raise BadInput(f"{path}: line {number}: {TOO_LONG}")
            copy.write(line + "\n")
        copy.seek(0)
        yield from (line[:-1] for line in copy)


def read_record(text: str, roster: Sequence[Fighter] = (), card: Card | None = None) -> Replay:
    """Referee a record, or raise Refused with the line. The result's `state` is where it ends."""
    return Replay(roster, card, built_in_card).read(text)


def final_state(replay: Replay) -> dict[str, Any]:
    """Return what `replay --json` prints."""
    summary = replay.summary()
    for piece in summary.get("pieces", {}).values():
        for axis in piece.keys() & {"x", "y"}:
            piece[axis] = round(piece[axis] / MM, 3)
    return summary
