"""The animation of a kill. Any key ends it, and does nothing else."""

from __future__ import annotations

from engine.geometry import rotate
from ui.canvas import HEIGHT, WIDTH
from ui.patch import Patch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow

_FRAME_MS = 60
_SPARKS = ((0, 3), (0, 6), (2, 9), (6, 12), (10, 13), (13, 14))  # by frame: from and to, in pixels


def explode(canvas: Canvas, x: int, y: int) -> Flow:
    """Show a burst at this pixel, which leaves the screen as it was."""
    x, y = max(0, min(x, WIDTH - 1)), max(0, min(y, HEIGHT - 1))
    under = Patch(canvas, x, y, _SPARKS[-1][1])
    for inner, outer in _SPARKS:
        for spark in range(12):
            heading, short = spark * 30 + 10, spark % 2 * outer // 3
            from_x, from_y = rotate(0, max(0, inner - short), heading)
            to_x, to_y = rotate(0, outer - short, heading)
            canvas.line(x + from_x, y + from_y, x + to_x, y + to_y)
        key = yield _FRAME_MS
        under.restore()
        if key is not None:
            return
