"""The animation of a plane in flight. Any key ends it, and does nothing else."""

from __future__ import annotations

from engine.geometry import rotate
from games.planes.radar import course
from ui.patch import Patch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Pose
    from games.planes.picture import Spot
    from games.planes.radar import RadarView
    from ui.keys import Flow

_FRAME_MS = 45
_LEGS = (1, 3, 3, 1)  # frames: onto the template, along its halves, and off it


def fly(radar: RadarView, piece: int, start: Pose, curved: bool) -> Flow:
    """Animate a piece from `start` along its template, leaving a trail, over a picture that lacks
    it.
    """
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
                under = Patch(canvas, x, y, 3)
                radar.draw_piece(piece, pose)
                if (yield _FRAME_MS) is not None:
                    return
                under.restore()


def _between(start: int, end: int, done: int, steps: int) -> int:
    return start + (end - start) * done // steps
