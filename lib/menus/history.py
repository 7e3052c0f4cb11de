"""The match call by call, latest first to be seen. It is told from events, which hold no secret."""

from __future__ import annotations

from engine.game import tell
from engine.match import CHECKPOINT_EVERY
from ui.canvas import BODY, LINE, wrap
from ui.font import plain
from ui.icons import UP_DOWN
from ui.keys import BACK, STEP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Match
    from shell.table import Table
    from ui.keys import Flow

_LINES = 6


def told(match: Match, first: int, last: int) -> list[str]:
    """A sentence for each event of the actions from `first` up to `last`."""
    state = match.state_at(first)
    sentences = []
    for index in range(first, last):
        sentences += [plain(tell(event)) for event in state.apply(match.log[index])]
    return sentences


def history(table: Table) -> Flow:
    canvas, match = table.canvas, table.match
    chapters = max(1, (len(match.log) + CHECKPOINT_EVERY - 1) // CHECKPOINT_EVERY)
    chapter, step = chapters - 1, -1
    while True:
        lines = _chapter(match, chapter)
        last_top = max(0, len(lines) - _LINES)
        top = last_top if step < 0 else 0
        while True:
            canvas.page("History", f"{chapter + 1}/{chapters} {UP_DOWN}")
            for row, line in enumerate(lines[top : top + _LINES]):
                canvas.text(line, 0, BODY + row * LINE)
            key = yield
            if key == A or key in BACK:
                return
            step = STEP.get(key, 0)
            if step and top == (0 if step < 0 else last_top) and 0 <= chapter + step < chapters:
                chapter += step
                break
            top = max(0, min(last_top, top + step * _LINES))


def _chapter(match: Match, chapter: int) -> list[str]:
    first = chapter * CHECKPOINT_EVERY
    lines = []
    if not chapter:
        lines.append("(The early history is gone)" if match.log.origin else "The match begins")
    for sentence in told(match, first, min(len(match.log), first + CHECKPOINT_EVERY)):
        lines += wrap(sentence)
    return lines
