"""Where one side's spaces, paths, marks and exits go on paper, clear of each other."""

import math
from dataclasses import dataclass
from itertools import combinations

from engine.card import Card
from sim.printing.pen import Point, toward

_MAX_RADIUS, _MIN_RADIUS = 7.0, 3.0
_SAMPLES = 20  # stretches along a path
_BENDS = (0, 1.7, -1.7, 2.4, -2.4, 3.2, -3.2)  # in radii, at a path's middle
_MARK_SAMPLES = (10, 9, 11, 8, 12, 7, 13, 6, 14)


@dataclass
class Path:
    points: list[Point]
    mark: int
    mark_at: Point = (0, 0)
    exit_to: str = ""  # the space on the other side
    heading: int = 0  # an exit's


class SideMap:
    """One side's layout. It fills `width` by `height` about the origin, as the device shows it."""

    def __init__(self, card: Card, side: int, width: float, height: float) -> None:
        spaces = [space for space, own in enumerate(card.sides) if own == side]
        xs = _stretched([card.x[space] for space in spaces], width)
        ys = _stretched([-card.y[space] for space in spaces], height)
        self.centres = dict(zip(spaces, zip(xs, ys, strict=True), strict=True))
        closest = min(math.dist(*pair) for pair in combinations(self.centres.values(), 2))
        self.radius = max(_MIN_RADIUS, min(_MAX_RADIUS, closest * 0.27))
        self.paths: list[Path] = []
        links = [
            (space, other, mark)
            for space in spaces
            for other, mark in zip(card.links[space], card.marks[space], strict=True)
        ]
        for space, other, mark in links:
            if other in self.centres and space < other:
                self.paths.append(Path(self._join(space, other), mark))
        for path in self.paths:
            if path.mark:
                path.mark_at = self._place_mark(path)
        for space, other, mark in links:
            if other not in self.centres:
                self.paths.append(self._exit(space, mark, card.names[other]))

    def _join(self, one: int, other: int) -> list[Point]:
        """Return a path's points: straight, or bowed just enough to miss the spaces between."""
        start, end = self.centres[one], self.centres[other]
        others = [centre for space, centre in self.centres.items() if space not in (one, other)]
        ways = (_bowed(start, end, bend * self.radius) for bend in _BENDS)
        return max(ways, key=lambda way: min(self.radius * 1.25, _clearance(way, others)))

    def _place_mark(self, path: Path) -> Point:
        """Return a spot near the path's middle, where no other path crosses."""
        crowd = [point for other in self.paths if other is not path for point in other.points]
        spots = [path.points[sample] for sample in _MARK_SAMPLES]
        return max(spots, key=lambda spot: min(self.radius * 0.7, _clearance([spot], crowd)))

    def _exit(self, space: int, mark: int, name: str) -> Path:
        """Return an exit's stub, pointing toward the most room, and outward if it can."""
        centre, length = self.centres[space], self.radius + (10 if mark else 6)
        crowd = [point for path in self.paths for point in path.points]

        def merit(heading: int) -> float:
            end = toward(heading, length, centre)
            return _clearance([end], crowd) + math.hypot(*end) / 50

        heading = max(range(0, 360, 15), key=merit)
        points = _bowed(centre, toward(heading, length, centre), 0)
        return Path(points, mark, toward(heading, self.radius + 3.5, centre), name, heading)


def _stretched(values: list[int], size: float) -> list[float]:
    low, high = min(values), max(values)
    return [(value - (low + high) / 2) * size / max(1, high - low) for value in values]


def _bowed(start: Point, end: Point, bend: float) -> list[Point]:
    across, up = end[0] - start[0], end[1] - start[1]
    aside = math.degrees(math.atan2(across, up)) + 90
    shares = [sample / _SAMPLES for sample in range(_SAMPLES + 1)]
    return [
        toward(aside, 4 * bend * s * (1 - s), (start[0] + across * s, start[1] + up * s))
        for s in shares
    ]


def _clearance(points: list[Point], others: list[Point]) -> float:
    return min(math.dist(point, other) for point in points for other in others)
