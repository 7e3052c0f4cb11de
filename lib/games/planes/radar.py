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
ALL_PIECES, CLOSE, WHOLE_TABLE = range(3)
_SCALES = (6, 8, 12, 16, 24, 32, 48, 96)  # mm to a pixel
# Where a label may stand, nearest first: half steps across from its plane, and down.
_ACROSS = (-2, 2, 0, 0, -2, 2, -2, 2, -1, 1, -1, 1, -3, 3, -3, 3, -3, 3)
_DOWN = (0, 0, -2, 2, -1, -1, 1, 1, -2, -2, 2, 2, 0, 0, -1, -1, 1, 1)


class RadarView:
    """A picture of the pieces, and over it marks and labels that a cursor can change cheaply."""

    def __init__(self, canvas: Canvas, state: Planes, side: int, right: int, hp: bool) -> None:
        """Prepare a radar for `frame` and then `draw`.

        The pieces of this side are solid, and others hollow.
        """
        self.canvas, self.state, self.side, self._shows_hp = canvas, state, side, hp
        self.right = right
        self.pieces = [piece for piece in state.pieces() if state.heading[piece] != UNPLACED]
        self.zoomed = ALL_PIECES
        self.lines: list[Line] = []
        self.ghosts: list[Pose] = []

    def frame(self, focus: Sequence[Spot], last: View) -> View:
        """Take in every piece and these points, with as little change from `last` as will do."""
        spots = [self.state.pose(piece) for piece in self.pieces] + list(focus)
        spots = spots or [(0, 0), (self.state.width, self.state.depth)]
        xs, ys = [spot[0] for spot in spots], [spot[1] for spot in spots]
        left, right, near, far = min(xs), max(xs), min(ys), max(ys)
        high, wide = BOTTOM - TOP - SPRITE - 1, self.right - SPRITE - 1
        needed = max((right - left) // high, (far - near) // wide)
        for rung in _SCALES:
            if rung * MM > needed:
                break
        scale, x, y = last
        if not rung * MM <= scale < 2 * rung * MM:
            scale = rung * MM
        spills = max(right - x, x - left) * 2 > high * scale
        if spills or max(far - y, y - near) * 2 > wide * scale or scale != last[0]:
            x, y = (left + right) // 2, (near + far) // 2
        self.focus = focus
        self.view = self.home = scale, x, y
        return self.view

    def draw(self, without: int = -1) -> None:
        """Draw the picture afresh, with no marks or labels."""
        self.canvas.wipe(0, TOP, self.right + 1, BOTTOM + 1 - TOP)
        # What labels must keep off: a number for each two columns, with a bit for each two rows.
        self._ground = [0] * (self.right // 2 + 2)
        self._taken = self._ground[:]  # and by the marks too
        self._lit: list[int] = []
        self._is_fresh = True
        self._labels: list[Area | None] = [None] * len(self.state.names)
        self._unlabelled = self.pieces[:]
        self.draw_ground()
        for piece in self.pieces:
            if piece != without:
                self.draw_piece(piece, self.state.pose(piece))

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
            _take(self._ground, x - 3, y - 3, x + 3, y + 3)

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
                _take(self._ground, x, y, to_x, to_y)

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
        """Put the marks made since the last call in place of the last ones, and label the rest."""
        self.shown = lines, ghosts = self.lines, self.ghosts
        self.lines, self.ghosts = [], []
        if self.zoomed == CLOSE:
            from games.planes.zoom import follow

            lines = lines + follow(self, ghosts)
        bitmap, taken, dots = self.canvas.bitmap, self._taken, self._lit
        taken[:] = self._ground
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
        labels, unlabelled = self._labels, self._unlabelled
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
        labels = self._labels
        for x, y, wide, high in filter(None, labels):
            _take(taken, x, y, x + wide - 1, y + high - 1)
        # One that was pushed aside goes on trying; one that never had room would slow every key.
        for piece in unlabelled:
            labels[piece] = self._label(piece, taken)
        self._unlabelled = [piece for piece in unlabelled if not (self._is_fresh or labels[piece])]
        self._is_fresh = False

    def _plot(self, start: Point, end: Point, step: int, taken: list[int]) -> None:
        """Note a line's dots. A dotted one starts clear of its plane, and passes behind others."""
        run, rise = end[0] - start[0], end[1] - start[1]
        steps = max(abs(run), abs(rise), 1)
        from_x, from_y = start[0] * steps + steps // 2, start[1] * steps + steps // 2
        right, ground, dots = self.right, self._ground, self._lit
        for done in range(0 if step == 1 else 4, steps + 1, step):
            x, y = (from_x + run * done) // steps, (from_y + rise * done) // steps
            if 0 <= x <= right and TOP <= y <= BOTTOM:
                row = 1 << (y >> 1)
                if step == 1 or not ground[x >> 1] & row:
                    taken[x >> 1] |= row
                    dots.append(y * WIDTH + x)

    def _label(self, piece: int, taken: list[int]) -> Area | None:
        """Write its name on the first side where there is room, if there is any."""
        state, across, down = self.state, _ACROSS, _DOWN
        x, y = self.pixel(state.pose(piece))
        if not self.holds(x, y):
            return None
        name, away = state.names[piece], max(6, state.half_base // self.view[0] + 3)
        letters = width(name)
        for pips in (2 * state.hp[piece], 0) if self._shows_hp else (0,):
            wide, high = max(letters, pips - 1), 10 if pips else 7
            reach, drop = away + wide // 2, away + high // 2
            centred, level = x - wide // 2, y - high // 2
            last, lowest = self.right + 1 - wide, BOTTOM + 1 - high
            for place in range(len(across)):
                left = centred + (across[place] * reach >> 1)
                if not 0 <= left <= last:
                    continue
                top = level + (down[place] * drop >> 1)
                top = TOP if top < TOP else lowest if top > lowest else top
                if _is_free(taken, left, top, wide, high):
                    _take(taken, left, top, left + wide - 1, top + high - 1)
                    self.canvas.text(name, left, top)
                    if pips:
                        self._copy(left, top + 8, 0, PIPS, pips, 2)
                    return left, top, wide, high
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


def _ahead(start: Spot, heading: int, length: int) -> Point:
    x, y = rotate(0, length, heading)
    return start[0] + x, start[1] + y


def _take(taken: list[int], left: int, top: int, right: int, bottom: int) -> None:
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
