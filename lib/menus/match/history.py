"""The match call by call, latest first to be seen. It is told from events, which hold no secret."""

from __future__ import annotations

from engine.match import CHECKPOINT_EVERY
from engine.referee import TABLE
from games.named_view import as_shown
from ui.canvas import BODY, LINE
from ui.font import wrap
from ui.icons import KEY_A, UP_DOWN
from ui.keys import BACK, STEP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.referee import Referee
    from shell.device import Device
    from ui.keys import Flow

_LINES = 5


def history(device: Device, referee: Referee, named: Game) -> Flow:
    """Show the match's events. `named` is the view that says what to call everyone."""
    canvas = device.canvas
    chapters = max(1, (referee.length + CHECKPOINT_EVERY - 1) // CHECKPOINT_EVERY)
    chapter, step = chapters - 1, -1
    while True:
        lines = _chapter(device, referee, named, chapter)
        last_top = max(0, len(lines) - _LINES)
        top = last_top if step < 0 else 0
        while True:
            canvas.page("History", f"{chapter + 1}/{chapters}")
            canvas.footer(UP_DOWN + " Earlier, later", KEY_A + " OK")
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


def _chapter(device: Device, referee: Referee, named: Game, chapter: int) -> list[str]:
    first = chapter * CHECKPOINT_EVERY
    lines = []
    if not chapter:
        lines.append("The match begins" if referee.is_whole else "(The early history is gone)")
    with device.memory.borrow():  # there may be no room for both the replay and the words
        events = referee.history(TABLE, first, min(referee.length, first + CHECKPOINT_EVERY))
    with device.memory.borrow():
        from engine.wording import sentences

        for sentence in sentences(named, events):
            lines += wrap(as_shown(named, sentence))
    return lines
