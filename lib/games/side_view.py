"""Biplanes seen from the side: the picture of a shot."""

# build: joins games.recap

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow

PLANE = 16  # pixels from tail to propeller
# Tail, body, belly, wings, struts, propeller and wheel: each one's x, y, width and height.
_PARTS = (
    b"\0\1\2\3",
    b"\0\4\17\2",
    b"\4\6\12\1",
    b"\6\0\10\1",
    b"\6\7\10\1",
    b"\7\1\1\3",
    b"\14\1\1\3",
    b"\17\1\1\10",
    b"\12\10\2\3",
)
_SPARKS = ((-3, -2), (0, -3), (3, -2), (-3, 3), (0, 3), (3, 3))  # their ways from the middle
_FRAMES, _FRAME_MS = 5, 50


def draw_plane(canvas: Canvas, x: int, y: int) -> None:
    """Draw a biplane that flies to the right, from its top left corner."""
    for left, top, wide, high in _PARTS:
        canvas.fill(x + left, y + top, wide, high)


def shoot(canvas: Canvas, x: int, to_x: int, y: int, is_hit: bool) -> Flow:
    """Show one plane firing at another, and leave the sky between them clear. Any key ends it."""
    draw_plane(canvas, x, y)
    draw_plane(canvas, to_x, y)
    muzzle = x + PLANE + 2
    stride = (to_x - muzzle) // _FRAMES
    for frame in range(_FRAMES * canvas.animates):
        canvas.fill(muzzle + frame * stride, y + 4, stride // 2, 2)
        if (yield _FRAME_MS) is not None:
            break
    canvas.fill(muzzle, y + 4, to_x - muzzle, 2, 0)
    if is_hit:
        draw_burst(canvas, to_x + PLANE // 2, y + 4)
    else:  # it hops over the bullets
        canvas.fill(to_x, y, PLANE, 11, 0)
        draw_plane(canvas, to_x, y - 3)
        for dash in range(0, PLANE, 6):
            canvas.fill(to_x + dash, y + 10, 3, 1)


def draw_burst(canvas: Canvas, x: int, y: int) -> None:
    """Break whatever is drawn about this point, and throw sparks from it."""
    canvas.fill(x - 3, y - 4, 3, 5, 0)
    canvas.fill(x - 1, y, 3, 5, 0)
    for across, down in _SPARKS:
        canvas.line(x + 2 * across, y + 2 * down, x + 3 * across, y + 3 * down)
