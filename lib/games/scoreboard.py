"""The race to ten, in the duel and solo."""

from __future__ import annotations

from engine.cubes import GOAL
from ui.icons import BONE, MUSTACHE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cubes import Cubes
    from ui.canvas import Canvas


def scores(state: Cubes) -> str:
    return f"{BONE}{state.score[0]} {MUSTACHE}{state.score[1]}"


def draw_scores(canvas: Canvas, state: Cubes, top: int) -> None:
    """Two tracks of ten, on two lines of text."""
    for player, icon in enumerate((BONE, MUSTACHE)):
        y = top + player * 10
        canvas.text(f"{icon} {state.players[player]}", 0, y)
        for point in range(GOAL):
            high = 7 if point < state.score[player] else 1
            canvas.fill(44 + point * 7, y + 7 - high, 5, high)
        canvas.right(str(state.score[player]), y)
