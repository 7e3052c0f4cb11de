"""A plane in flight, and a kill. Any key ends either, and does nothing else."""

from __future__ import annotations

import displayio
from bitmaptools import blit

from engine.geometry import rotate
from games.radar import course
from ui.canvas import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Pose
    from games.radar import RadarView, Spot
    from ui.canvas import Canvas
    from ui.keys import Flow

_FRAME_MS = 45
_LEGS = (1, 3, 3, 1)  # frames: onto the template, along its halves, and off it
_SPARKS = ((0, 3), (0, 6), (2, 9), (6, 12), (10, 13), (13, 14))  # by frame: from and to, in pixels


class _Patch:
    """What lies under a square of the screen."""

    def __init__(self, canvas: Canvas, x: int, y: int, reach: int) -> None:
        self._screen = canvas.bitmap
        self._corner = left, top = max(0, x - reach), max(0, y - reach)
        right, bottom = min(WIDTH, x + reach + 1), min(HEIGHT, y + reach + 1)
        self._copy = displayio.Bitmap(right - left, bottom - top, 2)
        blit(self._copy, self._screen, 0, 0, x1=left, y1=top, x2=right, y2=bottom)

    def restore(self) -> None:
        copy, (x, y) = self._copy, self._corner
        blit(self._screen, copy, x, y, x1=0, y1=0, x2=copy.width, y2=copy.height)


def fly(radar: RadarView, piece: int, start: Pose, curved: bool) -> Flow:
    """From `start` along its template, leaving a trail, over a picture that lacks it."""
    end, canvas = radar.state.pose(piece), radar.canvas
    points: tuple[Spot, ...] = (start,) + course(start, end, radar.state.half_base, curved) + (end,)
    turn = (end[2] - start[2] + 180) % 360 - 180
    headings = (0, 0, turn // 2, turn, turn) if curved else (0, turn, turn, turn, turn)
    if turn == -180 and rotate(end[0] - start[0], end[1] - start[1], -start[2])[1] > 0:
        headings = (0, 0, 0, 0, turn)  # a reversal turns only at its end
    for leg, frames in enumerate(_LEGS):
        for frame in range(frames):
            pose = (
                _between(points[leg][0], points[leg + 1][0], frame, frames),
                _between(points[leg][1], points[leg + 1][1], frame, frames),
                start[2] + _between(headings[leg], headings[leg + 1], frame, frames),
            )
            x, y = radar.pixel(pose)
            if radar.holds(x, y):
                canvas.line(x, y, x, y)
                under = _Patch(canvas, x, y, 3)
                radar.draw_piece(piece, pose)
                if (yield _FRAME_MS) is not None:
                    return
                under.restore()


def explode(canvas: Canvas, x: int, y: int) -> Flow:
    x, y = max(0, min(x, WIDTH - 1)), max(0, min(y, HEIGHT - 1))
    under = _Patch(canvas, x, y, _SPARKS[-1][1])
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


def _between(start: int, end: int, done: int, steps: int) -> int:
    return start + (end - start) * done // steps
