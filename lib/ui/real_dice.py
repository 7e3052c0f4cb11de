"""Keying in the faces of real dice."""

from __future__ import annotations

from ui.canvas import WIDTH
from ui.dice import PITCH, SIZE, draw_dice, draw_die
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import MORE, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow

_FIRST_FACES = (6, 1, 3, 4)  # for up, down, left and right: no face is more than two presses away


def key_in_faces(canvas: Canvas, title: str, ask: str, count: int) -> Flow[tuple[int, ...]]:
    """Ask for the faces of real dice, one at a time. Return () if B goes back past the first."""
    canvas.page(title)
    canvas.centre(ask, 13)
    left = (WIDTH - count * PITCH) // 2 + 1
    draw_dice(canvas, left, 28, [0] * count, 1)
    faces = [0]  # each starts blank, or a doubled A would key in a face that nobody saw
    while 0 < len(faces) <= count:
        x, face = left + (len(faces) - 1) * PITCH, faces[-1]
        draw_die(canvas, x, 28, face, bool(face))
        canvas.fill(x, 45, SIZE, 2)
        canvas.footer(f"{LEFT_RIGHT}{UP_DOWN} Face  {KEY_B} Back", f"{KEY_A} Next" * bool(face))
        key = yield
        canvas.fill(x, 45, SIZE, 2, 0)
        if key in MORE:
            faces[-1] = (face - 1 + MORE[key]) % 6 + 1 if face else _FIRST_FACES[key]
        elif key == A and face:
            faces.append(0)
        elif key == B:
            draw_die(canvas, x, 28, 0, False)
            faces.pop()
    return tuple(faces[:count])
