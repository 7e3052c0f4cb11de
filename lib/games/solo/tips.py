"""The tips of a first match of solo."""

from __future__ import annotations

from engine import events as kinds
from engine.solo.rules import CHANGING, PICKING
from games.cards.sketch import draw_exit, draw_row
from games.tip_pages import MIDDLE
from ui.dice import draw_die
from ui.icons import BONE, MUSTACHE, TOWARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.solo.rules import State
    from games.table import Table
    from games.tip_pages import Tip
    from ui.canvas import Canvas


def tips_at(table: Table[State], cue: Event) -> list[Tip]:
    if cue[0] == kinds.ROUND_OVER:
        return [("Be quick", draw_exit, "The Baron scores each round,\nunless you take an exit.")]
    if cue[1] == CHANGING:
        return [("You are on C", _changed, "You may turn one die\nto any face that you like.")]
    if cue[1] == PICKING:
        return [("You are on R", _rerolled, "You may roll again\nany dice that you like.")]
    return [
        ("First to 10 wins", _marks, "Cross bones to score.\nMustaches help the Baron."),
        ("A die a step", _steps, "A die must fit the next space.\nE is even, and O is odd."),
    ]


def _marks(canvas: Canvas) -> None:
    xs = draw_row(canvas, "1524", f"{BONE} {MUSTACHE}")
    canvas.centre("You +1", MIDDLE + 4, xs[0] + 15)
    canvas.centre("Baron +1", MIDDLE + 4, xs[2] + 15)


def _steps(canvas: Canvas) -> None:
    draw_row(canvas, "15EC", "   ", ("", "5", "2 4 6", "any"))


def _changed(canvas: Canvas, face: int = 6) -> None:
    draw_die(canvas, 34, MIDDLE - 7, 1)
    canvas.banner(TOWARD, MIDDLE - 7)
    draw_die(canvas, 80, MIDDLE - 7, face, face > 0)


def _rerolled(canvas: Canvas) -> None:
    _changed(canvas, 0)
    canvas.stamp("?", 87, MIDDLE)
