"""The winner's cup."""

# build: joins menus.match.result

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas

CUP = 11  # pixels each way, at a scale of 1
# Its blocks, each as x, y, width and height: the bowl, the handles, the stem and the foot.
_BLOCKS = (
    (2, 0, 7, 5), (3, 5, 5, 1), (4, 6, 3, 1),
    (0, 1, 11, 1), (0, 2, 1, 2), (10, 2, 1, 2), (1, 4, 9, 1),
    (5, 7, 1, 2),
    (3, 9, 5, 1), (2, 10, 7, 1),
)  # fmt: skip


def draw_cup(canvas: Canvas, left: int, top: int, scale: int) -> None:
    for x, y, wide, high in _BLOCKS:
        canvas.fill(left + x * scale, top + y * scale, wide * scale, high * scale)
