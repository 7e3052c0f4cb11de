"""The Jets ace's eye, rough and fast: bases are discs, and lengths are whole millimetres."""

from __future__ import annotations

from engine.geometry import MM, rotate
from engine.jets.odds import damage_ways

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.geometry import Pose
    from engine.jets.rules import State

    # x and y; the heading's sine and cosine times 256; the x and y of a point _AHEAD
    Spot = tuple[int, int, int, int, int, int]
    Gunsight = Callable[[Spot, Spot], int]

CRASH = 4  # in place of a range: the bases touch
# Worth is counted in hundredths of a hit point, or near enough.
_KILL = 30  # more, for each attack die that a kill silences
_LOST_SHOT = 120  # what a collision costs beyond its damage
# Next round's shot is likeliest at an enemy this far ahead, give or take the second figure.
_AHEAD, _LEEWAY = 170, 90


def spot(pose: Pose) -> Spot:
    x, y = pose[0] // MM, pose[1] // MM
    sine, cosine = rotate(0, 256, pose[2])
    return x, y, sine, cosine, x + (sine * _AHEAD >> 8), y + (cosine * _AHEAD >> 8)


def astray(own: Spot, other: Spot) -> int:
    """How far the other is, in mm, from where it would be easiest to shoot at next round."""
    x, y = abs(other[0] - own[4]), abs(other[1] - own[5])
    return max(_LEEWAY, x + y // 3, y + x // 3)


def gunsight(view: State) -> Gunsight:
    """A function for the range of a shot from one spot at another, or 0, or CRASH."""
    base = view.setup["base"]
    touch, one, two, three = [(base * 19 // 16 + 50 * band) ** 2 for band in range(4)]
    if view.unlimited:
        three = 1 << 29
    edge_sine, edge_cosine = rotate(0, 256, view.arc // 2)
    radius = base * 19 << 11  # of a base, on the scale of two sines

    def band(own: Spot, other: Spot) -> int:
        x, y = other[0] - own[0], other[1] - own[1]
        square = x * x + y * y
        if square > three:
            return 0
        if square < touch:
            return CRASH
        aside, ahead = abs(x * own[3] - y * own[2]), x * own[2] + y * own[3]
        if aside * edge_cosine - ahead * edge_sine > radius:
            return 0
        return 1 if square < one else 2 if square < two else 3

    return band


def worth(view: State, target: int, ways: Sequence[int]) -> int:
    """Of so many ways to do 0, 1, 2... damage. A strong, frail fighter's points count most."""
    hp, attack = view.hp[target], view.fighters[target].attack
    point = 70 + 30 * attack // hp
    total = 0
    for damage, count in enumerate(ways):
        total += count * (point * damage if damage < hp else point * hp + _KILL * attack)
    return total // sum(ways)


def stakes(view: State, piece: int, target: int) -> list[int]:
    """What a piece gains from a target, by what `gunsight` says: no shot, a range or CRASH."""
    gains = [0, 0, 0, 0, worth(view, target, (0, 1)) - worth(view, piece, (0, 1)) - _LOST_SHOT]
    for band in () if piece in view.shaken else (1, 2, 3):
        gains[band] = worth(view, target, damage_ways(*view.pools(piece, target, band)))
    return gains


def reach(view: State, foe: int) -> list[Spot]:
    """Where an enemy's dial can take it, short of leaving the table."""
    poses = [view.destination(foe, maneuver) for maneuver in view.fighters[foe].dial]
    return [spot(pose) for pose in [pose for pose in poses if view.on_table(pose)] or poses]
