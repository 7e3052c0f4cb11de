"""What a shot is worth in Advanced Jets, by its exact odds, the mission and the shots left."""

from __future__ import annotations

from engine.actions import PASS
from engine.jets import arms
from engine.jets.advanced import orders
from engine.jets.odds import damage_ways
from engine.jets.pilots import forecast
from engine.jets.pilots.forecast import CRASH, FAR, LOST_SHOT
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from engine.game import Action
    from engine.jets.advanced import State
    from engine.pilots import Decision

# A sighting is CRASH, FAR, or three bit fields: the range, whether the target is out of arc,
# and the situation bits of engine/jets/arms.py.
RANGE, OUT_OF_ARC, SITUATION = 7, 8, 16
STANDING = 128  # one more situation bit: the target has not moved, so the shot is certain
_WANTED = 3  # times the worth of a piece that the mission does not care about
_KEPT = 8  # worth of a shot kept for later, for each of its dice


def worth(view: State, side: int, target: int, ways: Sequence[int]) -> int:
    """Return an attack's worth to this side, from the target's ways to lose 0, 1, 2... HP."""
    plain = forecast.worth(view, target, ways)
    if orders.is_wanted(view, side, target):
        return _WANTED * plain
    return plain // 8 if view.is_target(target) else plain


def shot_worth(view: State, piece: int, target: int, weapon: int, ways: Sequence[int]) -> int:
    """Return a shot's worth, less the cost of using up a limited weapon that could wait."""
    gain, row = worth(view, view.sides[piece], target, ways), arms.WEAPONS[weapon]
    if row.shots == arms.ANY_NUMBER or view.round == view.setup["rounds"]:
        return gain
    return gain - _KEPT * row.dice * (view.hp[piece] > view.ammo[piece])


# build: overlay engine.jets.advanced_attacking
def best_shot(view: State, shots: Sequence[Action]) -> Decision:
    """Return the best of these FIRE actions, or PASS if each would waste a limited weapon."""
    piece, rated = view.active, []
    for shot in shots:
        target, band, weapon, cloud = view.terms(shot)
        ways = view.odds(piece, target, band, weapon, cloud)
        odds = percent(sum(ways[1:]), sum(ways))
        rated.append((shot_worth(view, piece, target, weapon, ways), -weapon, shot, odds))
    if not rated:
        return (PASS,), "Nothing to shoot at"
    gain, weapon, shot, odds = max(rated)
    name = arms.WEAPONS[-weapon].name
    if gain < 0:
        return (PASS,), f"Saves its {name} for a better shot"
    return shot, f"Best shot: {name}, {odds}% to hit {view.names[shot[1]]}"


class Stakes:
    """What a piece gains from a target, by sighting. Each is worked out when it first comes up."""

    def __init__(self, view: State, piece: int, target: int) -> None:
        self._view, self._piece, self._target = view, piece, target
        side, foe_side = view.sides[piece], view.sides[target]
        ram = bruise(view, side, target) // min(2, view.hp[target])  # a poor way to begin a kill
        crash = ram - bruise(view, foe_side, piece) - LOST_SHOT
        self._known = {0: 0, FAR: 0, CRASH: crash}

    def __getitem__(self, sighting: int) -> int:
        if sighting not in self._known:
            self._known[sighting] = self._best(sighting)
        return self._known[sighting]

    def _best(self, sighting: int) -> int:
        view, piece, target = self._view, self._piece, self._target
        attacker, defender, band = view.fighters[piece], view.fighters[target], sighting & RANGE
        situation, best = sighting // SITUATION | view.situation(piece, target, 0), 0
        for weapon in () if view.is_target(piece) else view.weapons(piece):
            row = arms.WEAPONS[weapon]
            bears = row.all_round or not sighting & OUT_OF_ARC
            if bears and arms.reaches(weapon, defender, band):
                attack, defence = arms.pools(attacker, defender, band, weapon, situation)
                ways = damage_ways(attack, defence, row.damage)
                best = max(best, shot_worth(view, piece, target, weapon, ways))
        return best * 3 if situation & STANDING else best * 3 // 2  # these measured best


def stakes(view: State, piece: int, target: int) -> Generator[None, None, Stakes]:
    """Stand in for `forecast.stakes` under the advanced rules."""
    yield
    return Stakes(view, piece, target)


def bruise(view: State, side: int, piece: int) -> int:
    """Return what it is worth to this side that the piece hits another, or a peak."""
    is_armoured = arms.ABILITIES[view.fighters[piece].ability].armoured
    return 0 if is_armoured else worth(view, side, piece, (0, 1))
