"""The radar: over the picture of the pieces, lines and labels that a cursor can change cheaply."""

# build: joins games.planes.screens

from __future__ import annotations

from engine.geometry import rotate
from games.planes.picture import BOTTOM, TOP, Picture, take
from ui.canvas import WIDTH
from ui.font import width
from ui.sprites import PIPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Point, Pose
    from engine.planes import Planes
    from games.planes.picture import Spot
    from ui.canvas import Canvas

    Area = tuple[int, int, int, int]  # of the screen: x, y, width, height
    Line = tuple[Spot, Spot, int]  # its ends, and the pixels from one dot to the next

FRAMED, CLOSE, WHOLE_TABLE = range(3)
# Where a label may stand, nearest first: half steps across from its plane, and down.
_ACROSS = (-2, 2, 0, 0, -2, 2, -2, 2, -1, 1, -1, 1, -3, 3, -3, 3, -3, 3)
_DOWN = (0, 0, -2, 2, -1, -1, 1, 1, -2, -2, 2, 2, 0, 0, -1, -1, 1, 1)
_MARGIN = 2  # at the right, where a label would run into the words beside the radar


class RadarView(Picture):
    def __init__(
        self, canvas: Canvas, state: Planes, side: int, right: int, hp: bool, marked: Sequence[int]
    ) -> None:
        """Prepare a radar for `frame` and then `draw`. With `hp`, labels show HP as pips."""
        super().__init__(canvas, state, side, right, marked)
        self._shows_hp, self.zoomed = hp, FRAMED
        self.lines: list[Line] = []
        self.ghosts: list[Pose] = []
        self.lasting_ghosts: list[Pose] = []  # the first `show` adds these to the picture

    def draw(self, without: int = -1) -> None:
        """Draw the picture afresh, with no lines, ghosts or labels."""
        super().draw(without)
        self._taken = self.ground[:]  # what labels must keep off, with the lines and ghosts
        self.lit: list[int] = []
        self._is_fresh = True
        self.is_overwritten = False  # by a label that had no other room
        self.labels: list[Area | None] = [None] * len(self.state.names)
        self._unlabelled = self.pieces[:]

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
        if self.is_overwritten:
            self.draw()
        if self.zoomed == CLOSE:
            from games.planes.zoom import follow

            lines = lines + follow(self, ghosts)
        bitmap, taken, dots = self.canvas.bitmap, self._taken, self.lit
        for dot in dots:
            bitmap[dot] = 0
        dots.clear()
        for pose in self.lasting_ghosts if self._is_fresh else ():
            self._plot_ghost(pose, self.ground)
            while dots:
                bitmap[dots.pop()] = 1
        taken[:] = self.ground
        for start, end, step in lines:
            self._plot(self.pixel(start), self.pixel(end), step, taken)
        for pose in ghosts:
            self._plot_ghost(pose, taken)
        labels, unlabelled = self.labels, self._unlabelled
        for piece in self.pieces:
            if (label := labels[piece]) and not _is_free(taken, *label):
                self.canvas.fill(*label, 0)
                labels[piece] = None
                unlabelled.append(piece)
        for dot in dots:
            bitmap[dot] = 1
        if unlabelled:
            self._find_room(unlabelled, taken)
        self._is_fresh = False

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

    def _plot_ghost(self, pose: Pose, taken: list[int]) -> None:
        x, y = self.pixel(pose)
        down, right = rotate(0, 3, pose[2])
        for barb in (-3, 3):
            back, left = rotate(barb, -2, pose[2])
            self._plot((x + right, y + down), (x + left, y + back), 1, taken)

    def _plot(self, start: Point, end: Point, step: int, taken: list[int]) -> None:
        """Note a line's dots. A dotted one starts clear of its plane, and passes behind others."""
        run, rise = end[0] - start[0], end[1] - start[1]
        steps = max(abs(run), abs(rise), 1)
        from_x, from_y = start[0] * steps + steps // 2, start[1] * steps + steps // 2
        right, ground, dots, bitmap = self.right, self.ground, self.lit, self.canvas.bitmap
        for done in range(0 if step == 1 else 4, steps + 1, step):
            x, y = (from_x + run * done) // steps, (from_y + rise * done) // steps
            if 0 <= x <= right and TOP <= y <= BOTTOM:
                row, dot = 1 << (y >> 1), y * WIDTH + x
                if not ground[x >> 1] & row or (step == 1 and not bitmap[dot]):
                    taken[x >> 1] |= row
                    dots.append(dot)

    def label(self, piece: int, taken: list[int]) -> Area | None:
        """Write its name on the first side where there is room, if there is any."""
        state, across, down = self.state, _ACROSS, _DOWN
        x, y = self.places[piece]
        rim = int(piece in self.marked)  # its name is dark, on a lit ground
        name, away = state.names[piece], max(6, state.half_base // self.view[0] + 3) + 2 * rim
        letters, rows = width(name) + 2 * rim, 7 + 2 * rim
        has_pips = self._shows_hp and piece in self.in_view
        for pips in (2 * state.hp[piece], 0) if has_pips else (0,):
            wide, high = max(letters, pips - 1), rows + 3 if pips else rows
            reach, drop = away + wide // 2, away + high // 2
            centred, level = x - wide // 2, y - high // 2
            last, lowest = self.right - _MARGIN - wide, BOTTOM + 1 - high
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
                        self.copy_sprites(left, top + rows + 1, 0, PIPS, pips, 2)
                    self.labels[piece] = area = left, top, wide, high
                    return area
        return None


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


def _is_free(taken: list[int], x: int, y: int, wide: int, high: int) -> bool:
    """Return whether there is room for a label, with a pixel to spare all round."""
    rows = (2 << ((y + high) >> 1)) - (1 << ((y - 1) >> 1))
    first, column = x and (x - 1) >> 1, (x + wide) >> 1
    while column >= first and not taken[column] & rows:
        column -= 1
    return column < first
