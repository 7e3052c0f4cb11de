"""Deals clouds and peaks that favour no seat: the table looks the same from opposite edges."""

from __future__ import annotations

from engine.geometry import MM
from engine.jets.phases import CLOUD, PEAK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.dice import Chance
    from engine.setup import Setup

_STEP = 10  # mm: round figures are quicker to measure out
_LEAST_SIDE = 40
_SIDES = {CLOUD: (110, 200), PEAK: (60, 110)}  # least and most, in mm, where a cell has room
_MIDDLE = 4  # of nine cells. Each of the four before it has a twin, across the table's centre.


def deal_terrain(
    setup: Setup, kinds: Sequence[int], chance: Chance, margin: int = 0
) -> list[tuple[int, ...]]:
    """Return three to six squares, with some of each of these kinds.

    Each has its own cell of a grid, so none touches another. The grid keeps out of the players'
    zones, and `margin` mm from their edges.
    """
    width, depth = setup["table width"], setup["table depth"]
    near = max(margin, min(setup["zone"], width // 4, depth // 4))
    left = near if setup["players"] > 2 else 0
    wide, deep = (width - 2 * left) // 3, (depth - 2 * near) // 3
    cells, pairs = list(range(_MIDDLE)), 1 + chance.below(3)
    chosen = [cells.pop(chance.below(len(cells))) for _ in range(pairs)]
    if pairs == 1 or (pairs == 2 and chance.below(2)):
        chosen.append(_MIDDLE)
    squares: list[tuple[int, ...]] = []
    for turn, cell in enumerate(chosen, chance.below(len(kinds))):
        kind = kinds[turn % len(kinds)]
        room = _round_down(min(wide, deep) - 30)
        side = max(_LEAST_SIDE, min(_between(chance, *_SIDES[kind]), room))
        if cell == _MIDDLE:
            squares.append((kind, width * MM // 2, depth * MM // 2, side * MM))
            continue
        x = _centre(chance, left + cell % 3 * wide, wide, side)
        y = _centre(chance, near + cell // 3 * deep, deep, side)
        squares.append((kind, x * MM, y * MM, side * MM))
        squares.append((kind, (width - x) * MM, (depth - y) * MM, side * MM))
    return sorted(squares)


def _centre(chance: Chance, start: int, length: int, side: int) -> int:
    """Pick a square's centre along one axis of a cell, clear of both its ends."""
    least = _round_down(start + side // 2) + _STEP
    most = _round_down(start + length - side // 2 - 1)
    return _between(chance, least, most)


def _between(chance: Chance, least: int, most: int) -> int:
    return least + _STEP * chance.below((most - least) // _STEP + 1)


def _round_down(length: int) -> int:
    return length - length % _STEP
