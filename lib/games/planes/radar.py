"""The play area from above, drawn from the geometry that makes the calls.

Player A sits at the left, so that two sides close on each other along the screen's long way.
"""

# build: joins games.planes.screens

from __future__ import annotations

from bitmaptools import blit

from engine.geometry import MM, rotate
from engine.planes import UNPLACED
from ui.canvas import WIDTH
from ui.font import width
from ui.icons import LEFT_RIGHT, UP_DOWN
from ui.sprites import HEADINGS, PIPS, SPRITE, SPRITES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Point, Pose
    from engine.planes import Planes
    from ui.canvas import Canvas

    Spot = tuple[int, ...]  # a point of the table, or a pose
    View = tuple[int, int, int]  # table units to a pixel, and the point in the middle
    Area = tuple[int, int, int, int]  # of the screen: x, y, width, height
    Line = tuple[Spot, Spot, int]  # its ends, and the pixels from one dot to the next

TOP, BOTTOM = 10, 54
FRAMED, CLOSE, WHOLE_TABLE = range(3)
_SCALES = (9, 12, 16, 24, 32, 48, 96)  # mm to a pixel. The first holds any dial, move or shot.
SIGHT = 5  # pixels from a marked plane's centre to the tips of its marks
# Where a label may stand, nearest first: half steps across from its plane, and down.
_ACROSS = (-2, 2, 0, 0, -2, 2, -2, 2, -1, 1, -1, 1, -3, 3, -3, 3, -3, 3)
_DOWN = (0, 0, -2, 2, -1, -1, 1, 1, -2, -2, 2, 2, 0, 0, -1, -1, 1, 1)


class RadarView:
    """A picture of the pieces, and over it lines and labels that a cursor can change cheaply."""

    def __init__(
        self, canvas: Canvas, state: Planes, side: int, right: int, hp: bool, marked: Sequence[int]
    ) -> None:
        """Prepare a radar for `frame` and then `draw`.

        The pieces of this side are solid, and others hollow. The screen is about those `marked`.
        """
        self.canvas, self.state, self.side, self._shows_hp = canvas, state, side, hp
        self.right, self.marked = right, marked
        others = [at for at in state.pieces() if state.heading[at] != UNPLACED and at not in marked]
        self.pieces = list(marked) + others  # in the order in which they get room for a label
        self.zoomed = FRAMED
        self.lines: list[Line] = []
        self.ghosts: list[Pose] = []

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
        """Draw the picture afresh, with no lines, ghosts or labels."""
        self.canvas.wipe(0, TOP, self.right + 1, BOTTOM + 1 - TOP)
        # What labels must keep off: a number for each two columns, with a bit for each two rows.
        self.ground = [0] * (self.right // 2 + 2)
        self._taken = self.ground[:]  # and by the lines and ghosts too
        self.lit: list[int] = []
        self._is_fresh = True
        self.labels: list[Area | None] = [None] * len(self.state.names)
        self._unlabelled = self.pieces[:]
        self.draw_ground()
        self.places: dict[int, Point] = {}  # of each piece, or of the pointer to it
        for piece in self.pieces:
            x, y = self.pixel(self.state.pose(piece))
            self.places[piece] = (x, y) if self.holds(x, y) else self._point_to(x, y)
        for piece in self.pieces:
            if piece != without:
                self.draw_piece(piece, self.state.pose(piece))
                if piece in self.marked:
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
            self._copy(x - 3, y - 3, sprite * SPRITE, hollow * SPRITE, SPRITE, SPRITE)
            take(self.ground, x - 3, y - 3, x + 3, y + 3)

    def box(self, left: int, top: int, right: int, bottom: int) -> None:
        """Draw as much of an upright outline as is in view, as a lasting part of the picture."""
        for x, y, to_x, to_y in (
            (left, top, left, bottom),
            (right, top, right, bottom),
            (left, top, right, top),
            (left, bottom, right, bottom),
        ):
            x, y, to_x, to_y = max(x, 0), max(y, TOP), min(to_x, self.right), min(to_y, BOTTOM)
            if x <= to_x and y <= to_y:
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

    def line(self, start: Spot, end: Spot, dots: int = 2) -> None:
        self.lines.append((start, end, dots))

    def ray(self, start: Spot, heading: int, length: int, dots: int = 3) -> None:
        self.line(start, _ahead(start, heading, length), dots)

    def ghost(self, pose: Pose) -> None:
        self.ghosts.append(pose)

    def template(self, start: Pose, end: Pose, curved: bool = False) -> None:
        nose, middle, tail = course(start, end, self.state.half_base, curved)
        self.line(nose, middle, 1)
        self.line(middle, tail, 1)

    def zoom(self) -> None:
        from games.planes.zoom import zoom

        zoom(self)

    def show(self) -> None:
        """Put the lines and ghosts given since the last call in place of the last, and label."""
        self.shown = lines, ghosts = self.lines, self.ghosts
        self.lines, self.ghosts = [], []
        if self.zoomed == CLOSE:
            from games.planes.zoom import follow

            lines = lines + follow(self, ghosts)
        bitmap, taken, dots = self.canvas.bitmap, self._taken, self.lit
        taken[:] = self.ground
        for dot in dots:
            bitmap[dot] = 0
        dots.clear()
        for start, end, step in lines:
            self._plot(self.pixel(start), self.pixel(end), step, taken)
        for pose in ghosts:
            x, y = self.pixel(pose)
            down, right = rotate(0, 3, pose[2])
            for barb in (-3, 3):
                back, left = rotate(barb, -2, pose[2])
                self._plot((x + right, y + down), (x + left, y + back), 1, taken)
        labels, unlabelled = self.labels, self._unlabelled
        for piece in self.pieces:
            if (label := labels[piece]) and not _is_free(taken, *label):
                self.canvas.fill(*label, 0)
                labels[piece] = None
                unlabelled.append(piece)
        lit = 0  # of those that were dark
        for dot in dots:
            if not bitmap[dot]:
                bitmap[dot], dots[lit] = 1, dot
                lit += 1
        del dots[lit:]
        if unlabelled:
            self._find_room(unlabelled, taken)

    def _find_room(self, unlabelled: list[int], taken: list[int]) -> None:
        labels = self.labels
        for x, y, wide, high in filter(None, labels):
            take(taken, x, y, x + wide - 1, y + high - 1)
        # One that was pushed aside goes on trying; one that never had room would slow every key.
        for piece in unlabelled:
            if not self.label(piece, taken) and piece in self.marked:
                from games.planes.crowding import squeeze_in

                squeeze_in(self, piece, taken)
        self._unlabelled = [piece for piece in unlabelled if not (self._is_fresh or labels[piece])]
        self._is_fresh = False

    def _plot(self, start: Point, end: Point, step: int, taken: list[int]) -> None:
        """Note a line's dots. A dotted one starts clear of its plane, and passes behind others."""
        run, rise = end[0] - start[0], end[1] - start[1]
        steps = max(abs(run), abs(rise), 1)
        from_x, from_y = start[0] * steps + steps // 2, start[1] * steps + steps // 2
        right, ground, dots = self.right, self.ground, self.lit
        for done in range(0 if step == 1 else 4, steps + 1, step):
            x, y = (from_x + run * done) // steps, (from_y + rise * done) // steps
            if 0 <= x <= right and TOP <= y <= BOTTOM:
                row = 1 << (y >> 1)
                if step == 1 or not ground[x >> 1] & row:
                    taken[x >> 1] |= row
                    dots.append(y * WIDTH + x)

    def label(self, piece: int, taken: list[int]) -> Area | None:
        """Write its name on the first side where there is room, if there is any."""
        state, across, down = self.state, _ACROSS, _DOWN
        x, y = place = self.places[piece]
        rim = int(piece in self.marked)  # its name is dark, on a lit ground
        name, away = state.names[piece], max(6, state.half_base // self.view[0] + 3) + 2 * rim
        letters, rows = width(name) + 2 * rim, 7 + 2 * rim
        has_pips = self._shows_hp and place == self.pixel(state.pose(piece))
        for pips in (2 * state.hp[piece], 0) if has_pips else (0,):
            wide, high = max(letters, pips - 1), rows + 3 if pips else rows
            reach, drop = away + wide // 2, away + high // 2
            centred, level = x - wide // 2, y - high // 2
            last, lowest = self.right + 1 - wide, BOTTOM + 1 - high
            for side in range(len(across)):
                left = centred + (across[side] * reach >> 1)
                if not 0 <= left <= last:
                    continue
                top = level + (down[side] * drop >> 1)
                top = TOP if top < TOP else lowest if top > lowest else top
                if _is_free(taken, left, top, wide, high):
                    take(taken, left, top, left + wide - 1, top + high - 1)
                    if rim:
                        self.canvas.fill(left, top, letters, rows)
                    self.canvas.text(name, left + rim, top + rim, 1 - rim)
                    if pips:
                        self._copy(left, top + rows + 1, 0, PIPS, pips, 2)
                    self.labels[piece] = area = left, top, wide, high
                    return area
        return None

    def _copy(self, x: int, y: int, left: int, top: int, wide: int, high: int) -> None:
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


def course(start: Pose, end: Pose, half_base: int, curved: bool) -> tuple[Point, Point, Point]:
    """Return where a template's centre line starts, is halfway, and ends."""
    turn = (end[2] - start[2] + 180) % 360 - 180
    x, y = _ahead(start, start[2], half_base)
    to_x, to_y = _ahead(end, end[2], -half_base)
    bow = turn * (curved and turn > -180)  # an arc bows by its chord x degrees / 450, nearly
    middle = (x + to_x) // 2 - (to_y - y) * bow // 450, (y + to_y) // 2 + (to_x - x) * bow // 450
    return (x, y), middle, (to_x, to_y)


def _middle(needed: list[int], wanted: int, room: int, last: int) -> int:
    """Return the middle of a view along one axis, which holds `wanted` too if there is room."""
    low, high = min(needed), max(needed)
    if high - room <= wanted <= low + room:
        low, high = min(low, wanted), max(high, wanted)
    middle = (low + high) // 2
    slack = min(room // 6, (room - high + low) // 2)  # more would leave the subject in a corner
    return last if abs(last - middle) <= slack else middle


def _ahead(start: Spot, heading: int, length: int) -> Point:
    x, y = rotate(0, length, heading)
    return start[0] + x, start[1] + y


def take(taken: list[int], left: int, top: int, right: int, bottom: int) -> None:
    """Note that labels must keep off this part of the screen."""
    rows = (2 << (bottom >> 1)) - (1 << (top >> 1))
    for column in range(left >> 1, (right >> 1) + 1):
        taken[column] |= rows


def _is_free(taken: list[int], x: int, y: int, wide: int, high: int) -> bool:
    """Return whether there is room for a label, with a pixel to spare all round."""
    rows = (2 << ((y + high) >> 1)) - (1 << ((y - 1) >> 1))
    first, column = x and (x - 1) >> 1, (x + wide) >> 1
    while column >= first and not taken[column] & rows:
        column -= 1
    return column < first
