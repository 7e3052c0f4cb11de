"""Rough, fast geometry for the Jets ace: bases are discs, and lengths are whole millimetres."""

# build: joins engine.jets.ace

from __future__ import annotations

from array import array

from engine.geometry import MM, rotate
from engine.jets.odds import damage_ways
from engine.jets.pilots.course import MARGIN, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

    from engine.geometry import Pose
    from engine.jets.rules import State

    # x, y, the heading's sine and cosine times 256, and the x and y of the point _AHEAD mm ahead
    Spot = Sequence[int]
    Rows = list[array[int]]
    Gunsight = Callable[[Spot, Spot], int]

CRASH, FAR = 4, 5  # in place of a range: the bases touch, or neither can shoot at the other
# Worth is counted in hundredths of a hit point, or near enough.
_KILL = 30  # a kill's extra worth, for each attack die of its victim
LOST_SHOT = 120  # what a collision costs beyond its damage
# Next round's shot is likeliest at an enemy this far ahead, give or take the second figure.
_AHEAD, _LEEWAY = 170, 90
_ways: dict[tuple[int, int], list[int]] = {}  # by the dice of a shot: a match has few kinds


def spot(pose: Pose) -> Spot:
    x, y = pose[0] // MM, pose[1] // MM
    sine, cosine = rotate(0, 256, pose[2])
    return x, y, sine, cosine, x + (sine * _AHEAD >> 8), y + (cosine * _AHEAD >> 8)


# build: overlay engine.jets.dialling
def astray(owns: list[Spot], others: list[Spot]) -> Generator[None, None, Rows]:
    """Rate each of `owns` for a shot next round, in a row for each of `others`.

    A rating is minus the distance in mm from the best point of aim. Most of the time that a dial
    takes is spent here, so the inner loop calls no helper.
    """
    aims = [own[4:6] for own in owns]
    rows: Rows = []
    for other in others:
        if len(rows) % 3 == 0:
            yield
        row, other_x, other_y = array("h"), other[0], other[1]
        for x, y in aims:
            x = x - other_x if x > other_x else other_x - x
            y = y - other_y if y > other_y else other_y - y
            far = x + y // 3 if x > y else y + x // 3
            row.append(-far if far > _LEEWAY else -_LEEWAY)
        rows.append(row)
    return rows


# build: overlay engine.jets.dialling
def within_reach(view: State, spots: list[Spot], others: list[Spot]) -> list[int]:
    """Return the indexes of those spots that might be in range of one of the others."""
    reach = 4000 if view.unlimited else view.setup["base"] * 19 // 16 + 150
    xs, ys = [other[0] for other in others], [other[1] for other in others]
    left, near, right, far = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
    return [at for at, own in enumerate(spots) if left <= own[0] <= right and near <= own[1] <= far]


def may_touch(view: State, one: Spot, other: Spot) -> bool:
    """Return whether bases there could touch, corner to corner."""
    x, y, base = one[0] - other[0], one[1] - other[1], view.setup["base"] + 2
    return x * x + y * y < 2 * base * base


def gunsight(view: State, arc: int) -> Gunsight:
    """Return a function for the range of a shot from one spot at another, or 0, CRASH or FAR."""
    base = view.setup["base"]
    touch, one, two, three = [(base * 19 // 16 + 50 * band) ** 2 for band in range(4)]
    if view.unlimited:
        three = 1 << 29
    edge_sine, edge_cosine = rotate(0, 256, arc // 2)
    radius = base * 19 << 11  # of a base, on the scale of two sines

    def band(own: Spot, other: Spot) -> int:
        x, y = other[0] - own[0], other[1] - own[1]
        square = x * x + y * y
        if square > three:
            return FAR
        if square < touch:
            return CRASH
        aside, ahead = abs(x * own[3] - y * own[2]), x * own[2] + y * own[3]
        if aside * edge_cosine - ahead * edge_sine > radius:
            return 0
        return 1 if square < one else 2 if square < two else 3

    return band


def worth(view: State, target: int, ways: Sequence[int]) -> int:
    """Return an attack's worth, from its ways to do 0, 1, 2... damage.

    A target with a strong attack and few HP is worth most.
    """
    hp, attack = view.hp[target], view.fighters[target].attack
    point = 70 + 30 * attack // hp
    total = 0
    for damage, count in enumerate(ways):
        total += count * (point * damage if damage < hp else point * hp + _KILL * attack)
    return total // sum(ways)


def stakes(view: State, piece: int, target: int) -> Generator[None, None, list[int]]:
    """Return a piece's gain from a target, by `gunsight`'s answer: 0, a range, CRASH or FAR."""
    gains = [0, 0, 0, 0, worth(view, target, (0, 1)) - worth(view, piece, (0, 1)) - LOST_SHOT, 0]
    for band in () if piece in view.shaken else (1, 2, 3):
        pools = view.pools(piece, target, band)
        if pools not in _ways:
            yield
            _ways[pools] = damage_ways(*pools)
            yield
        gains[band] = worth(view, target, _ways[pools])
    yield
    return gains


def has_moved(view: State, foe: int) -> bool:
    """Return whether an enemy has moved before the pilot dials, as only printed dials allow."""
    return view.setup["dials"] == "physical" and foe not in view.waiting


def reach(view: State, foe: int) -> Generator[None, None, list[Spot]]:
    """Return where an enemy's dial can take it, short of leaving the table."""
    x, y, heading = view.pose(foe)
    if has_moved(view, foe):
        return [spot((x, y, heading))]
    step = yield from steps(view, heading)
    spots: list[Spot] = []
    on_table, last_turn = [], -1
    for move in view.fighters[foe].dial:
        if move // 3 != last_turn:
            last_turn = move // 3
            turned = yield from steps(view, (heading + last_turn * 45 - 90) % 360)
            margin, (sine, cosine) = turned[MARGIN], rotate(0, 256, heading + last_turn * 45 - 90)
            aim_x, aim_y = sine * _AHEAD >> 8, cosine * _AHEAD >> 8
        end_x, end_y = x + step[move], y + step[~move]
        mm_x, mm_y = end_x // MM, end_y // MM
        spots.append((mm_x, mm_y, sine, cosine, mm_x + aim_x, mm_y + aim_y))
        if margin < end_x < view.width - margin and margin < end_y < view.depth - margin:
            on_table.append(spots[-1])
    yield
    return on_table or spots
