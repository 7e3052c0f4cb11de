"""A few spaces of a card in a row, for the pictures of tips."""

from __future__ import annotations

from games.tip_pages import MIDDLE
from ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas

_APART = 30


def draw_row(canvas: Canvas, labels: str, marks: str, under: tuple[str, ...] = ()) -> list[int]:
    """Draw spaces, the marks between them and a word under each. Return the spaces' columns.

    The Beagle stands on the first.
    """
    xs = [(WIDTH + (2 * at + 1 - len(labels)) * _APART) // 2 for at in range(len(labels))]
    y = MIDDLE - 5
    for x, mark in zip(xs, marks):
        canvas.line(x + 7, y, x + _APART - 7, y)
        if mark != " ":
            canvas.stamp(mark, x + _APART // 2, y)
    canvas.fill(xs[0] - 4, y - 4, 9, 9)
    for x, label in zip(xs, labels):
        canvas.stamp(label, x, y, int(x != xs[0]))
    for x, word in zip(xs, under):
        canvas.centre(word, MIDDLE + 4, x)
    return xs


def draw_chase(canvas: Canvas, labels: str, marks: str, under: tuple[str, ...] = ()) -> None:
    """Draw such a row, with the Baron on its last space."""
    x, y = draw_row(canvas, labels, marks, under)[-1], MIDDLE - 5
    canvas.frame(x - 6, y - 6, 13, 13)
    canvas.stamp(labels[-1], x, y)


def draw_exit(canvas: Canvas) -> None:
    """Draw both sides of a card, and the way from one to the other."""
    for x, side in ((14, "front"), (76, "back")):
        canvas.frame(x, MIDDLE - 10, 38, 21)
        canvas.centre(side, MIDDLE - 3, x + 19)
    canvas.line(52, MIDDLE, 73, MIDDLE)
    for barb in (-3, 3):
        canvas.line(73, MIDDLE, 70, MIDDLE + barb)
