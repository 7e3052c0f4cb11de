"""Keying in the faces of real dice."""

from __future__ import annotations

from ui.canvas import WIDTH
from ui.dice import PITCH, SIZE, draw_dice, draw_die
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import MORE, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow


def key_in_faces(canvas: Canvas, title: str, ask: str, count: int) -> Flow[tuple[int, ...]]:
    """The faces of real dice, one die at a time; or none, if B goes back past the first."""
    canvas.page(title)
    canvas.centre(ask, 13)
    canvas.footer(f"{LEFT_RIGHT} Face  {KEY_B} Back", KEY_A + " Next")
    left = (WIDTH - count * PITCH) // 2 + 1
    draw_dice(canvas, left, 28, [0] * count, 1)
    faces = [3]
    while 0 < len(faces) <= count:
        x = left + (len(faces) - 1) * PITCH
        draw_die(canvas, x, 28, faces[-1])
        canvas.fill(x, 45, SIZE, 2)
        key = yield
        canvas.fill(x, 45, SIZE, 2, 0)
        if key in MORE:
            faces[-1] = (faces[-1] - 1 + MORE[key]) % 6 + 1
        elif key == A:
            faces.append(3)
        elif key == B:
            draw_die(canvas, x, 28, 0, False)
            faces.pop()
    return tuple(faces[:count])
