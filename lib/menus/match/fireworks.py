"""The animation of a victory. Any key ends it, and does nothing else."""

from __future__ import annotations

from menus.match.cup import CUP, draw_cup
from ui.canvas import BODY, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow

_FRAME_MS = 70
_SCALE, _CUP_Y, _BURST_Y, _BURSTS_X = 3, 30, 46, (22, 105)
# By frame, from and to, in pixels.
_SPARKS = ((0, 3), (1, 6), (3, 9), (5, 12), (8, 14), (11, 15), (14, 16))
_RAYS = ((7, 0), (6, 4), (4, 6), (0, 7), (-4, 6), (-6, 4))  # in sevenths; each has an opposite


def celebrate(canvas: Canvas, banner: str) -> Flow:
    """Show the winner's name over a cup, between two fireworks."""
    canvas.banner(banner, BODY)
    draw_cup(canvas, (WIDTH - CUP * _SCALE) // 2, _CUP_Y, _SCALE)
    reach = _SPARKS[-1][1]
    for inner, outer in _SPARKS:
        for x in _BURSTS_X:
            canvas.fill(x - reach, _BURST_Y - reach, 2 * reach + 1, 2 * reach + 1, 0)
            for across, up in _RAYS:
                from_x, from_y = across * inner // 7, up * inner // 7
                to_x, to_y = across * outer // 7, up * outer // 7
                canvas.line(x + from_x, _BURST_Y + from_y, x + to_x, _BURST_Y + to_y)
                canvas.line(x - from_x, _BURST_Y - from_y, x - to_x, _BURST_Y - to_y)
        if (yield _FRAME_MS) is not None:
            return
