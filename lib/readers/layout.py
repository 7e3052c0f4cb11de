"""Places the spaces that a card gives no coordinates, on a grid, with short and clear paths."""

from __future__ import annotations

from readers.card import UNPLACED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card

_GRIDS = ((5, 3), (6, 4), (8, 4), (8, 5))  # columns and rows; the first with room is used
_LEFT, _TOP, _WIDTH, _HEIGHT = 8, 6, 112, 52
_CROWDED = 11  # pixels between centres, under which two spaces run together
# The cost of a path across another grid point, where a step sideways costs 1. It starts low, or
# spaces could not pass each other to untangle.
_PENALTIES = (3, 30)
_MAX_PASSES = 4


def lay_out(card: Card) -> None:
    for side in range(2):
        spaces = [space for space, own in enumerate(card.sides) if own == side]
        loose = [space for space in spaces if card.x[space] == UNPLACED]
        if loose:
            grid = _Grid(card, spaces, loose)
            grid.sketch(card.starts[2 * side])
            for penalty in _PENALTIES:
                grid.costs = bytes(_path_cost(step, penalty) for step in range(-72, 72))
                for _ in range(_MAX_PASSES):
                    if not grid.improve():
                        break
            for space in loose:
                card.x[space], card.y[space] = grid.pixel(grid.cells[space])


class _Grid:
    """One side's spaces, each in a cell numbered `row * 16 + column`."""

    def __init__(self, card: Card, spaces: list[int], loose: list[int]) -> None:
        self.card, self.spaces, self.loose = card, spaces, loose
        self.cells = bytearray(len(card.names))
        self.holders: dict[int, int] = {}
        self.neighbours = {s: bytes([n for n in card.links[s] if n in spaces]) for s in spaces}
        fixed = [space for space in spaces if space not in loose]
        for self.columns, self.rows in _GRIDS:  # noqa: B020
            cells = [row * 16 + col for row in range(self.rows) for col in range(self.columns)]
            self.free = [cell for cell in cells if self._room(cell, fixed) >= _CROWDED]
            if len(self.free) >= len(loose) * 5 // 4:
                break
        if len(self.free) < len(loose):
            cells.sort(key=lambda cell: (-self._room(cell, fixed), cell))
            self.free = cells[: len(loose)]
        for space in fixed:
            self.cells[space] = self._nearest(cells, card.x[space], card.y[space])
        self.costs = b""  # of a path, by the difference between its cells, from -72 on

    def pixel(self, cell: int) -> tuple[int, int]:
        return (
            _LEFT + cell % 16 * _WIDTH // (self.columns - 1),
            _TOP + cell // 16 * _HEIGHT // (self.rows - 1),
        )

    def sketch(self, start: int) -> None:
        """Make a first guess: columns along the side's longest way, in their neighbours' order."""
        card, spaces = self.card, self.spaces
        from_start = card.distances(start)
        from_right = card.distances(max(spaces, key=lambda s: from_start[s]))
        from_left = card.distances(max(spaces, key=lambda s: from_right[s] * 2 - (s != start)))
        across = {s: 100 * from_left[s] // (from_left[s] + from_right[s]) for s in spaces}
        across = self._smoothed(across)
        order = sorted(self.loose, key=lambda s: (across[s], s))
        count, width = len(order), self.columns
        columns = [order[count * at // width : count * (at + 1) // width] for at in range(width)]
        from_top = card.distances(max(spaces, key=lambda s: min(from_left[s], from_right[s])))
        down = {s: 10 * from_top[s] for s in spaces}
        for _ in range(_MAX_PASSES):
            for column in columns:
                column.sort(key=lambda s: (down[s], s))
                for rank, space in enumerate(column):
                    down[space] = _HEIGHT * (2 * rank + 1) // (2 * len(column))
            down = self._smoothed(down)
        for at, column in enumerate(columns):
            for rank, space in enumerate(column):
                empty = [cell for cell in self.free if cell not in self.holders]
                y = _TOP + _HEIGHT * (2 * rank + 1) // (2 * len(column))
                self._put(space, self._nearest(empty, self.pixel(at)[0], y))

    def improve(self) -> bool:
        """Move or swap each space where that makes the paths cheaper. Return whether any did."""
        improved = False
        for space in self.loose:
            cost = self._cost(space)
            for cell in self.free:
                here, other = self.cells[space], self.holders.get(cell, -1)
                if not -34 <= cell - here <= 34 or abs(cell % 16 - here % 16) > 2:
                    continue
                before = cost + self._cost(other)
                self._swap(space, other, cell)
                if self._cost(space) + self._cost(other) < before:
                    cost, improved = self._cost(space), True
                else:
                    self._swap(space, other, here)
        return improved

    def _swap(self, space: int, other: int, cell: int) -> None:
        self._put(other, self.cells[space])
        self._put(space, cell)

    def _put(self, space: int, cell: int) -> None:
        """Put a space in a cell, or for space -1 empty the cell."""
        self.holders[cell] = space
        if space >= 0:
            self.cells[space] = cell

    def _cost(self, space: int) -> int:
        if space < 0:
            return 0
        cells, costs, total = self.cells, self.costs, 0
        origin = 72 - cells[space]
        for neighbour in self.neighbours[space]:
            total += costs[origin + cells[neighbour]]
        return total

    def _smoothed(self, values: dict[int, int]) -> dict[int, int]:
        """Return each space's value averaged with its neighbours'."""
        return {
            space: (values[space] + sum([values[other] for other in others])) // (1 + len(others))
            for space, others in self.neighbours.items()
        }

    def _nearest(self, cells: list[int], x: int, y: int) -> int:
        def squared_distance(cell: int) -> int:
            own_x, own_y = self.pixel(cell)
            return (own_x - x) ** 2 + (own_y - y) ** 2

        return min(cells, key=squared_distance)

    def _room(self, cell: int, fixed: list[int]) -> int:
        x, y = self.pixel(cell)
        gaps = [max(abs(self.card.x[s] - x), abs(self.card.y[s] - y)) for s in fixed]
        return min(gaps) if gaps else _WIDTH


def _path_cost(step: int, penalty: int) -> int:
    down, across = divmod(step + 8, 16)
    down, across = abs(down), abs(across - 8)
    in_line = any(across % factor == 0 and down % factor == 0 for factor in (2, 3, 5, 7))
    return across * across + down * down + penalty * in_line
