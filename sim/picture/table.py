"""The picture of a match of Jets or Biplanes, as player A sees the table."""

import cmath
import math
from functools import partial

from PIL import Image

from engine.game import NOBODY
from engine.geometry import MM
from engine.jets.phases import CLOUD, ESCAPE
from engine.jets.sky import Sky
from engine.planes import UNPLACED, Planes
from sim.picture import page, symbols
from sim.picture.easel import Colour, Easel, blend
from sim.picture.flights import Flights, facing, point
from sim.picture.page import FAINT, GRID, INK, MAP_CORNER, MAP_SIZE, NIGHT, SKY
from ui.flows import counted

_SQUARE = 100  # mm
_LEAST_VIEW = 450  # mm
_MOST_NUMBERED = 12  # rounds; a longer match has only some of its rounds numbered
_FAR_EDGES = ((1j, 1 + 1j), (0, 1), (1, 1 + 1j), (0, 1j))  # by player, in widths and depths


class TablePicture:
    def __init__(self, state: Planes, flights: Flights, names: dict[int, str]) -> None:
        self._state, self._flights, self._names = state, flights, names
        self._easel = Easel(page.WIDTH, page.HEIGHT, NIGHT)
        self._jets = state if isinstance(state, Sky) else None
        self._size = complex(state.width, state.depth) / MM
        self._placed = [at for at, heading in enumerate(state.heading) if heading != UNPLACED]
        self._frame()

    def draw(self) -> Image.Image:
        self._draw_table()
        self._draw_terrain()
        self._draw_paths()
        self._draw_pieces()
        self._draw_shots()
        self._name_pieces()
        self._mask_margins()
        self._write_legend()
        return self._easel.finish()

    def _frame(self) -> None:
        """Close in on the part of the table where anything is or was."""
        state = self._state
        spots = [spot for leg in self._flights.legs for spot in leg.points]
        spots += [point(state.pose(piece)) for piece in self._placed]
        for _, x, y, side in state.setup.terrain:
            spots += [(complex(x, y) + way * side * (1 + 1j) / 2) / MM for way in (1, -1)]
        if not self._flights.legs or any(goal[1] == ESCAPE for goal in state.setup.goals):
            spots += [0, self._size]
        xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
        span = max(max(xs) - min(xs), max(ys) - min(ys), _LEAST_VIEW)
        self._scale = MAP_SIZE / (span * 1.1 + 2 * state.half_base / MM)
        self._middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2

    def _at(self, spot: complex) -> complex:
        offset = (spot - self._middle).conjugate() * self._scale
        return MAP_CORNER + MAP_SIZE * (1 + 1j) / 2 + offset

    def _colour(self, piece: int) -> Colour:
        """Return a piece's colour: its player's, paler for each later fighter."""
        owners = list(self._state.owners)
        rank = piece - owners.index(owners[piece])
        return blend(
            page.SEAT_COLOURS[owners[piece]], INK, rank * 1.1 / (owners.count(owners[piece]) + 0.5)
        )

    def _draw_table(self) -> None:
        easel, at, size = self._easel, self._at, self._size
        easel.box(at(0), at(size), SKY)
        for x in range(_SQUARE, round(size.real), _SQUARE):
            easel.line([at(x), at(complex(x, size.imag))], GRID, 1)
        for y in range(_SQUARE, round(size.imag), _SQUARE):
            easel.line([at(y * 1j), at(complex(size.real, y))], GRID, 1)
        easel.box(at(0), at(size), None, FAINT)
        for goal in self._state.setup.goals:
            if goal[1] == ESCAPE:
                ends = _FAR_EDGES[self._state.owners[goal[2]]]
                start, end = (at(complex(e.real * size.real, e.imag * size.imag)) for e in ends)
                easel.dashes(start, end, self._colour(goal[2]), 7)

    def _draw_terrain(self) -> None:
        for kind, x, y, side in sorted(self._state.setup.terrain):
            draw = symbols.cloud if kind == CLOUD else symbols.peak
            draw(self._easel, self._at(complex(x, y) / MM), side / MM * self._scale)

    def _draw_paths(self) -> None:
        """Draw the legs flown. Older ones are fainter, and pass beneath later ones."""
        easel, legs = self._easel, self._flights.legs
        rounds = max([leg.round for leg in legs], default=1)
        every = math.ceil(rounds / _MOST_NUMBERED) or 1
        started, last = set(), {leg.piece: leg for leg in legs}
        for leg in legs:
            colour = blend(SKY, self._colour(leg.piece), 0.55 + 0.45 * leg.round / max(1, rounds))
            points = [self._at(spot) for spot in leg.points]
            if leg.is_flown:
                easel.line(points, SKY, 7)
                easel.line(points, colour, 4)
            else:
                easel.dashes(points[0], points[1], colour, 3)
        for leg in legs:
            colour = self._colour(leg.piece)
            if leg.piece not in started:
                started.add(leg.piece)
                symbols.start(easel, self._at(leg.points[0]), colour)
            if leg.is_flown and leg is not last[leg.piece]:  # there the piece itself stands
                number = leg.round * (leg.round % every == 0)
                symbols.stop(easel, self._at(leg.points[-1]), colour, number)

    def _draw_pieces(self) -> None:
        state, size = self._state, max(30, 2.3 * self._state.half_base / MM * self._scale)
        for piece in sorted(self._placed, key=lambda piece: state.flying[piece]):
            nose = facing(state.heading[piece]).conjugate() * size
            self._draw_piece(piece, nose, self._at(point(state.pose(piece))))

    def _draw_piece(self, piece: int, nose: complex, at: complex) -> None:
        easel, colour = self._easel, self._colour(piece)
        if piece in self._flights.wrecks:
            symbols.explosion(easel, at, abs(nose) * 0.8)
            nose *= 0.7
        if not self._jets:
            symbols.biplane(easel, at, nose, colour)
        elif self._jets.fighters[piece].dial:
            symbols.jet(easel, at, nose, colour)
        else:
            symbols.balloon(easel, at, abs(nose), colour)

    def _draw_shots(self) -> None:
        for bump in self._flights.bumps:
            symbols.bump(self._easel, self._at(bump))
        for shot in sorted(self._flights.shots, key=lambda shot: shot.damage):
            start, end = self._at(shot.start), self._at(shot.end)
            symbols.shot(self._easel, start, end, shot.damage, shot.is_weapon)

    def _name_pieces(self) -> None:
        """Put each name on the side of its piece that is furthest from everything else."""
        state = self._state
        spots = [self._at(point(state.pose(piece))) for piece in self._placed]
        taken = spots + [self._at(leg.points[-1]) for leg in self._flights.legs[-500:]]
        taken += [self._at((shot.start + shot.end) / 2) for shot in self._flights.shots[-500:]]
        reach = max(30, 2 * state.half_base / MM * self._scale) * 0.8 + 18
        for piece, spot in zip(self._placed, spots, strict=True):
            sides = [spot + cmath.rect(reach, math.tau * step / 12) for step in range(12)]
            sides = [side for side in sides if _is_on_map(side)] or [spot]
            at = max(sides, key=lambda side: round(min(abs(side - other) for other in taken)))
            taken.append(at)
            symbols.tag(self._easel, at, state.names[piece], self._colour(piece))

    def _mask_margins(self) -> None:
        near, far = MAP_CORNER.real, MAP_CORNER.real + MAP_SIZE
        whole = complex(page.WIDTH, page.HEIGHT)
        for corner, opposite in (
            (0, complex(near, page.HEIGHT)),
            (0, complex(page.WIDTH, near)),
            (far, whole),
            (far * 1j, whole),
        ):
            self._easel.box(corner, opposite, NIGHT)

    def _write_legend(self) -> None:
        entries = [
            page.Entry(
                partial(self._draw_piece, piece, -38j),
                self._name(piece),
                self._colour(piece),
                self._story(piece),
            )
            for piece in range(len(self._state.names))
        ]
        scale = f"A square is {_SQUARE} mm. A sits at the bottom."
        page.write_legend(self._easel, self._heading(), entries, self._symbols(), scale)

    def _heading(self) -> tuple[str, str, str]:
        state, flights = self._state, self._flights
        game = state.setup.title or state.setup.game.title()
        winners = [
            self._names.get(seat, letter)
            for seat, letter in enumerate(state.players)
            if state.setup.teams[seat] == state.winner
        ]
        if not state.over:
            result = "Still flying"
        elif state.winner == NOBODY:
            result = "A draw"
        elif len(winners) == 1:
            result = "Player " * (state.winner not in self._names) + f"{winners[0]} wins"
        else:
            result = f"{', '.join(winners[:-1])} and {winners[-1]} win"
        detail = f"{counted(state.round, 'round')}, {counted(len(flights.shots), 'shot')}"
        if not state.tracked:
            detail = f"{counted(state.round, 'round')}, drawn until the tracking stopped"
        elif flights.reason and state.winner != NOBODY:
            detail += "; won " + flights.reason
        return game, result, detail

    def _name(self, piece: int) -> str:
        state = self._state
        name = state.names[piece]
        name = f"{name} {self._jets.fighters[piece].name}" if self._jets else "Plane " + name
        if owner := self._names.get(state.owners[piece]):
            name = f"{owner}: {name}"
        team = [
            letter
            for seat, letter in enumerate(state.players)
            if state.setup.teams[seat] == state.sides[piece]
        ]
        return name + f"  (team {'+'.join(team)})" * (len(team) > 1)

    def _story(self, piece: int) -> str:
        state = self._state
        left = f"{state.hp[piece]} of {state.full_hp[piece]} {'HP' if self._jets else 'barrels'}"
        story = self._flights.fates.get(piece, left + " left")
        if shots := [shot.damage > 0 for shot in self._flights.shots if shot.piece == piece]:
            story += f". Hit {sum(shots)} of {len(shots)}"
        return story

    def _symbols(self) -> list[tuple[page.Sample, str]]:
        """List the symbols that this picture uses, for its legend."""
        easel, flights, setup = self._easel, self._flights, self._state.setup
        terrain = {kind == CLOUD for kind, *_ in setup.terrain}
        damages = {shot.damage > 0 for shot in flights.shots}
        every: list[tuple[object, page.Sample, str]] = [
            (flights.legs, lambda at: symbols.start(easel, at, FAINT), "Start"),
            (flights.legs, lambda at: symbols.stop(easel, at, FAINT, 2), "After that round"),
            (
                True in damages,
                lambda at: symbols.shot(easel, at - 26, at + 34, 1),
                "Hit, and damage",
            ),
            (False in damages, lambda at: symbols.shot(easel, at - 26, at + 34, 0), "Miss"),
            (
                any(shot.is_weapon for shot in flights.shots),
                lambda at: symbols.shot(easel, at - 26, at + 34, 0, True),
                "With a weapon",
            ),
            (flights.bumps, partial(symbols.bump, easel), "Collision"),
            (flights.wrecks, lambda at: symbols.explosion(easel, at, 16), "Destroyed"),
            (
                any(not leg.is_flown for leg in flights.legs),
                lambda at: easel.dashes(at - 18, at + 18, FAINT, 3),
                "Slid or nudged",
            ),
            (True in terrain, lambda at: symbols.cloud(easel, at, 28), "Cloud"),
            (False in terrain, lambda at: symbols.peak(easel, at, 28), "Peak"),
            (
                any(goal[1] == ESCAPE for goal in setup.goals),
                lambda at: easel.dashes(at - 18, at + 18, FAINT, 7),
                "Edge to escape by",
            ),
        ]
        return [(sample, meaning) for is_there, sample, meaning in every if is_there]


def _is_on_map(at: complex) -> bool:
    inside = at - MAP_CORNER
    return min(inside.real, inside.imag) > 20 and max(inside.real, inside.imag) < MAP_SIZE - 20
