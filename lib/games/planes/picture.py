"""The play area from above, drawn from the geometry that makes the calls.

Player A sits at the left, so that two sides close on each other along the screen's long way.
"""

# build: joins games.planes.screens

from __future__ import annotations

from bitmaptools import blit

from engine.geometry import MM
from engine.planes import UNPLACED
from ui.icons import LEFT_RIGHT, UP_DOWN
from ui.sprites import HEADINGS, SPRITE, SPRITES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Point, Pose
    from engine.planes import Planes
    from ui.canvas import Canvas

    Spot = tuple[int, ...]  # a point of the table, or a pose
    View = tuple[int, int, int]  # table units to a pixel, and the point in the middle

TOP, BOTTOM = 10, 54
_SCALES = (9, 12, 16, 24, 32, 48, 96)  # mm to a pixel. The first holds any dial, move or shot.
SIGHT = 5  # pixels from a marked plane's centre to the tips of its marks


class Picture:
    """The lasting part of a radar: the edge, the pieces, and pointers to those out of view."""

    def __init__(
        self, canvas: Canvas, state: Planes, side: int, right: int, marked: Sequence[int]
    ) -> None:
        """Pieces of this side are solid, and others hollow. The screen is about those `marked`."""
        self.canvas, self.state, self.side = canvas, state, side
        self.right, self.marked = right, marked
        others = [at for at in state.pieces() if state.heading[at] != UNPLACED and at not in marked]
        self.pieces = list(marked) + others  # in the order in which they get room for a label

    def frame(self, focus: Sequence[Spot], last: View) -> View:
        """Take in these points and the marked pieces, or every piece if none is marked.

        The nearest foe is taken in too if it fits, and the view stays at `last` if that will do.
        """
        state, marked = self.state, self.marked
        spots = [state.pose(piece) for piece in marked or self.pieces] + list(focus)
        spots = spots or [(0, 0), (state.width, state.depth)]
        foe = state.pose(state.nearest_enemy(marked[0])) if marked else spots[0]
        xs, ys = [spot[0] for spot in spots], [spot[1] for spot in spots]
        high, wide = BOTTOM - TOP - SPRITE - 1, self.right - SPRITE - 1
        needed = max((max(xs) - min(xs)) // high, (max(ys) - min(ys)) // wide)
        for rung in _SCALES:
            if rung * MM > needed:
                break
        scale = rung * MM
        x, y = (
            _middle(xs, foe[0], high * scale, last[1]),
            _middle(ys, foe[1], wide * scale, last[2]),
        )
        self.focus = focus
        self.view = self.home = scale, x, y
        return self.view

    def draw(self, without: int = -1) -> None:
        """Draw the picture afresh, but for the piece `without`."""
        self.canvas.wipe(0, TOP, self.right + 1, BOTTOM + 1 - TOP)
        # What labels must keep off: a number for each two columns, with a bit for each two rows.
        self.ground = [0] * (self.right // 2 + 2)
        self.draw_ground()
        self.places: dict[int, Point] = {}  # of each piece, or of the pointer to it
        self.in_view: list[int] = []
        for piece in self.pieces:
            place = self.places[piece] = self.pixel(self.state.pose(piece))
            if self.holds(*place):
                self.in_view.append(piece)
            else:
                self.places[piece] = self._point_to(*place)
        for piece in self.pieces:
            if piece != without and piece in self.in_view:
                self.draw_piece(piece, self.state.pose(piece))
            if piece != without and piece in self.marked:
                self._mark(*self.places[piece])

    def draw_ground(self) -> None:
        left, top = self.pixel((0, 0))
        right, bottom = self.pixel((self.state.width, self.state.depth))
        self.box(left, top, right, bottom)

    def draw_piece(self, piece: int, pose: Pose) -> None:
        heading = (pose[2] * HEADINGS + 180) // 360 % HEADINGS
        self.stamp(pose, heading, self.state.sides[piece] != self.side)

    def pixel(self, spot: Spot) -> Point:
        scale, x, y = self.view
        return (
            (spot[1] - y + (self.right + 1) * scale // 2) // scale,
            (spot[0] - x + (TOP + BOTTOM + 1) * scale // 2) // scale,
        )

    def holds(self, x: int, y: int) -> bool:
        """Return whether a plane at this pixel is in view."""
        return 3 <= x <= self.right - 3 and TOP + 3 <= y <= BOTTOM - 3

    def stamp(self, spot: Spot, sprite: int, hollow: bool) -> None:
        x, y = self.pixel(spot)
        if self.holds(x, y):
            self.copy_sprites(x - 3, y - 3, sprite * SPRITE, hollow * SPRITE, SPRITE, SPRITE)
            take(self.ground, x - 3, y - 3, x + 3, y + 3)

    def box(self, left: int, top: int, right: int, bottom: int) -> None:
        """Draw as much of an upright outline as is in view, as a lasting part of the picture."""
        x, y, to_x, to_y = max(left, 0), max(top, TOP), min(right, self.right), min(bottom, BOTTOM)
        for side in (left, right):
            if x <= side <= to_x and y <= to_y:
                self._draw_side(side, y, side, to_y)
        for side in (top, bottom):
            if y <= side <= to_y and x <= to_x:
                self._draw_side(x, side, to_x, side)

    def _draw_side(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self.canvas.line(x, y, to_x, to_y)
        take(self.ground, x, y, to_x, to_y)

    def _point_to(self, x: int, y: int) -> Point:
        """Draw a pointer at the edge, toward a pixel that is out of view. Return where it is."""
        middle, level = self.right // 2, (TOP + BOTTOM) // 2
        run, rise, wide, high = x - middle, y - level, middle - 2, level - TOP - 3
        if abs(run) * high > abs(rise) * wide:
            glyph, part, whole = LEFT_RIGHT[run > 0], wide, abs(run)
        else:
            glyph, part, whole = UP_DOWN[rise > 0], high, abs(rise)
        x, y = middle + run * part // whole, level + rise * part // whole
        self.canvas.stamp(glyph, x, y)
        take(self.ground, x - 2, y - 2, x + 2, y + 2)
        return x, y

    def _mark(self, x: int, y: int) -> None:
        """Draw the four corners of a gunsight round a plane."""
        left, right = max(0, x - SIGHT), min(self.right, x + SIGHT)
        top, bottom = max(TOP, y - SIGHT), min(BOTTOM, y + SIGHT)
        for column, inward in ((left, 1), (right, -1)):
            self.canvas.line(column, top + 1, column + inward, top)
            self.canvas.line(column, bottom - 1, column + inward, bottom)
        take(self.ground, left, top, right, bottom)

    def copy_sprites(self, x: int, y: int, left: int, top: int, wide: int, high: int) -> None:
        """Draw a part of the sprite sheet, given by its corner and size, at `x` and `y`."""
        blit(
            self.canvas.bitmap,
            SPRITES,
            x,
            y,
            x1=left,
            y1=top,
            x2=left + wide,
            y2=top + high,
            skip_source_index=0,
        )


def _middle(needed: list[int], wanted: int, room: int, last: int) -> int:
    """Return the middle of a view along one axis, which holds `wanted` too if there is room."""
    low, high = min(needed), max(needed)
    if high - room <= wanted <= low + room:
        low, high = min(low, wanted), max(high, wanted)
    middle = (low + high) // 2
    slack = min(room // 6, (room - high + low) // 2)  # more would leave the subject in a corner
    return last if abs(last - middle) <= slack else middle


def take(taken: list[int], left: int, top: int, right: int, bottom: int) -> None:
    """Note that labels must keep off this part of the screen."""
    rows = (2 << (bottom >> 1)) - (1 << (top >> 1))
    for column in range(left >> 1, (right >> 1) + 1):
        taken[column] |= rows
