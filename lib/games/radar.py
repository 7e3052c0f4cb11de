"""The table from above, as player A sees it, drawn from the geometry that makes the calls."""

from __future__ import annotations

from engine.geometry import MM, rotate
from engine.planes import UNPLACED
from ui.font import width
from ui.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Box, Point, Pose
    from engine.planes import Planes
    from ui.canvas import Canvas

LEFT, TOP, RIGHT, BOTTOM = 0, 10, 56, 63
PANEL = RIGHT + 4  # where the words beside the radar start
_MIDDLE_X, _MIDDLE_Y = (LEFT + RIGHT) // 2, (TOP + BOTTOM) // 2
_SPAN = 44  # pixels across the points to be shown; the rest is room for their names
_NEARBY = 450 * MM


def enemy_nearby(state: Planes, piece: int) -> list[Pose]:
    """The nearest enemy's pose, unless showing it would shrink a move to a few pixels."""
    pose = state.pose(state.nearest_enemy(piece))
    apart = max(abs(pose[0] - state.x[piece]), abs(pose[1] - state.y[piece]))
    return [pose] if apart < _NEARBY else []


class Radar:
    def __init__(self, canvas: Canvas, state: Planes, focus: Sequence[tuple[int, ...]]) -> None:
        """Zoom to the `focus` points, and draw the table's edge and every piece."""
        self._canvas, self._state = canvas, state
        self._overlay: Overlay | None = None
        xs, ys = [point[0] for point in focus], [point[1] for point in focus]
        self._x, self._y = (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
        across = max(max(xs) - min(xs), max(ys) - min(ys)) + 2 * state.half_base
        self._per_pixel = max(across, 7 * state.half_base) // _SPAN
        canvas.fill(RIGHT + 1, TOP, 1, BOTTOM - TOP + 1)
        self.outline((state.width // 2, state.depth // 2, 0, state.width // 2, state.depth // 2), 2)
        pieces = [piece for piece in state.pieces() if state.heading[piece] != UNPLACED]
        self._name(pieces)
        for piece in pieces:
            self.plane(state.pose(piece))

    def pixel(self, x: int, y: int) -> Point:
        scale = self._per_pixel
        return (
            _MIDDLE_X + (x - self._x + scale // 2) // scale,
            _MIDDLE_Y - (y - self._y + scale // 2) // scale,
        )

    def wipe(self) -> None:
        """Remove what was drawn since the last wipe. The first only keeps the picture."""
        if self._overlay:
            self._overlay.wipe()
        else:
            self._overlay = Overlay(self._canvas, LEFT, TOP, RIGHT, BOTTOM)

    def line(self, start: tuple[int, ...], end: tuple[int, ...], dots: int = 0) -> None:
        """Between two points of the table: solid, or a dot every `dots` pixels."""
        self._stroke(self.pixel(start[0], start[1]), self.pixel(end[0], end[1]), dots)

    def ray(self, start: tuple[int, ...], heading: int, length: int, dots: int = 0) -> None:
        x, y = rotate(0, length, heading)
        self.line(start, (start[0] + x, start[1] + y), dots)

    def outline(self, box: Box, dots: int = 0) -> None:
        x, y, heading, half_width, half_length = box
        one_x, one_y = rotate(half_width, half_length, heading)
        two_x, two_y = rotate(half_width, -half_length, heading)
        last = self.pixel(x - two_x, y - two_y)
        for to_x, to_y in ((one_x, one_y), (two_x, two_y), (-one_x, -one_y), (-two_x, -two_y)):
            corner = self.pixel(x + to_x, y + to_y)
            self._stroke(last, corner, dots)
            last = corner

    def plane(self, pose: Pose, ghost: bool = False) -> None:
        """An arrowhead on its base, when the base is large enough to see. A ghost's is hollow."""
        x, y = self.pixel(pose[0], pose[1])
        if not (LEFT <= x <= RIGHT and TOP <= y <= BOTTOM):
            x, y = max(LEFT, min(x, RIGHT - 1)), max(TOP, min(y, BOTTOM))
            self._stroke((x, y), (x + 1, y))  # out of view, in this direction
            return
        half = self._state.half_base // self._per_pixel
        if half >= 4:
            self.outline(self._state.base_at(pose), 2 * ghost)
        ahead_x, ahead_y = rotate(0, max(3, half - 1), pose[2])
        tip = x + ahead_x, y - ahead_y
        for side in (1, -1):
            tail_x, tail_y = rotate(2 * side, -2, pose[2])
            self._stroke(tip, (x + tail_x, y - tail_y))
            if not ghost:
                self._stroke((x, y), (x + tail_x, y - tail_y))
        if not ghost:
            self._stroke(tip, (x, y))

    def _name(self, pieces: list[int]) -> None:
        """Write each name on the first side of its piece where there is room."""
        state = self._state
        reach = max(4, state.half_base * 5 // 4 // self._per_pixel + 1)
        spots = [self.pixel(state.x[piece], state.y[piece]) for piece in pieces]
        taken = [(x - 3, y - 3, x + 3, y + 3) for x, y in spots]
        for piece, (x, y) in zip(pieces, spots):
            wide = width(state.names[piece])
            for left, top in (
                (x + reach + 1, y - 3),
                (x - reach - wide, y - 3),
                (x - wide // 2, y + reach + 1),
                (x - wide // 2, y - reach - 8),
            ):
                right, bottom = left + wide, top + 7
                if left < LEFT or right > RIGHT or top < TOP or bottom > BOTTOM:
                    continue
                for other in taken:
                    if (
                        left <= other[2]
                        and right >= other[0]
                        and top <= other[3]
                        and bottom >= other[1]
                    ):
                        break
                else:
                    taken.append((left, top, right, bottom))
                    self._canvas.text(state.names[piece], left, top)
                    break

    def _stroke(self, start: Point, end: Point, dots: int = 0) -> None:
        """A line between two pixels, clipped to the radar."""
        (x, y), (to_x, to_y) = start, end
        if not (
            LEFT <= x <= RIGHT
            and LEFT <= to_x <= RIGHT
            and TOP <= y <= BOTTOM
            and TOP <= to_y <= BOTTOM
        ):
            clipped = _clip(x, y, to_x, to_y, LEFT, RIGHT)
            clipped = clipped and _clip(clipped[1], clipped[0], clipped[3], clipped[2], TOP, BOTTOM)
            if not clipped:
                return
            y, x, to_y, to_x = clipped
        if self._overlay:
            self._overlay.cover(x, y, to_x, to_y)
        if not dots:
            self._canvas.line(x, y, to_x, to_y)
            return
        run, rise = to_x - x, to_y - y
        bitmap, steps = self._canvas.bitmap, max(abs(run), abs(rise), 1)
        for step in range(0, steps + 1, dots):
            bitmap[x + run * step // steps, y + rise * step // steps] = 1


def _clip(u: int, v: int, to_u: int, to_v: int, least: int, most: int) -> tuple[int, ...]:
    """The part of a line whose first coordinate is within bounds, or () if none is."""
    if max(u, to_u) < least or min(u, to_u) > most:
        return ()
    if u == to_u:
        return u, v, to_u, to_v
    start, end = max(least, min(u, most)), max(least, min(to_u, most))
    run, rise = to_u - u, to_v - v
    return start, v + rise * (start - u) // run, end, v + rise * (end - u) // run
