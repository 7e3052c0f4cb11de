"""The radar of advanced Jets, with clouds, peaks, targets and the edge to escape by."""

# build: joins games.planes.screens

from __future__ import annotations

from engine.jets.phases import CLOUD, ESCAPE
from games.planes.picture import BOTTOM, TOP
from games.planes.radar import RadarView
from ui.canvas import WIDTH
from ui.sprites import SPRITE, TARGET, TERRAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Point, Pose
    from engine.jets.sky import Sky

_FAR_EDGES = ((0, 1, 1, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 0, 0, 1))  # by player: from, to
_DOT, _DASH = 1, 3


class TerrainRadar(RadarView):
    state: Sky

    def draw_ground(self) -> None:
        super().draw_ground()
        state = self.state
        for goal in state.setup.goals:
            if goal[1] == ESCAPE:
                x, y, to_x, to_y = _FAR_EDGES[state.owners[goal[2]]]
                start = self.pixel((x * state.width, y * state.depth))
                self._break_up(start, self.pixel((to_x * state.width, to_y * state.depth)), _DASH)
        for kind, x, y, side in state.setup.terrain:
            self._draw_terrain(x, y, side // 2, kind == CLOUD)

    def draw_piece(self, piece: int, pose: Pose) -> None:
        if self.state.fighters[piece].dial:
            super().draw_piece(piece, pose)
        else:
            self.stamp(pose, TARGET, self.state.sides[piece] != self.side)

    def _draw_terrain(self, x: int, y: int, half: int, is_cloud: bool) -> None:
        """Draw terrain's picture, unless a piece is there, and its outline, unless that would spoil
        it.
        """
        left, top = self.pixel((x - half, y - half))
        right, bottom = self.pixel((x + half, y + half))
        if right < 0 or left > self.right or bottom < TOP or top > BOTTOM:
            return
        state, reach = self.state, SPRITE * self.view[0]
        has_picture = self.holds(*self.pixel((x, y)))
        for piece in self.pieces if has_picture else ():
            if -reach <= state.x[piece] - x <= reach and -reach <= state.y[piece] - y <= reach:
                has_picture = False
        if right - left > SPRITE or not has_picture:
            self.box(left, top, right, bottom)
            if is_cloud:
                for edge in (left, right):
                    self._break_up((edge, top), (edge, bottom), _DOT)
                for edge in (top, bottom):
                    self._break_up((left, edge), (right, edge), _DOT)
        if has_picture:
            self.stamp((x, y), TERRAIN, is_cloud)

    def _break_up(self, start: Point, end: Point, length: int) -> None:
        """Rub out every other stretch of an upright or level line."""
        bitmap, (x, y) = self.canvas.bitmap, start
        if y == end[1] and TOP <= y <= BOTTOM:
            first, last, aside, origin, stride = max(x, 0), min(end[0], self.right), y, y * WIDTH, 1
        elif x == end[0] and 0 <= x <= self.right:
            first, last, aside, origin, stride = max(y, TOP), min(end[1], BOTTOM), x, x, WIDTH
        else:
            return
        for along in range(first, last + 1):
            if (along + aside) // length & 1:
                bitmap[origin + along * stride] = 0
