"""The Jets pilot for table mode, which sees nothing and goes by what the players tell it.

It chooses its maneuver as its fighter activates, from the hour on a clock (12 is dead ahead) and
the rough distance of the nearest enemy. The players are its eyes for the edge and for collisions.
"""

from __future__ import annotations

from engine.geometry import hypot, rotate
from engine.jets.flight import fly
from engine.jets.odds import damage_ways
from engine.jets.pilots import forecast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.dice import Chance
    from engine.game import Action
    from engine.jets.pilots.forecast import Spot
    from engine.jets.rules import State

DISTANCES = ("Range 1", "Range 2-3", "Up to 30 cm", "Further")
LIMITS = (50, 150, 300)  # mm between the bases, where each distance but the last ends
FAR_OFF = 3  # the distance to give for a far edge
_GAPS = ((15, 40), (75, 125), (190, 260), (400, 550))  # mm, that each distance stands for
_SWINGS = (-8, 8)  # degrees within the hour
_WORTHS = (0, 300, 220, 160, -100, 0)  # by what `forecast.gunsight` says
_ACE_WHIM, _ROOKIE_WHIM = 1, 24  # chance adds up to 15 times this to a maneuver's loss


def next_fighter(view: State) -> int:
    """Choose the frailest fighter, so that it has its shot before it is shot down."""
    return min(view.ready(), key=lambda piece: view.hp[piece])


def is_running(view: State, piece: int) -> bool:
    """Return whether its goal is to escape. If so, it asks only the hour of its far edge."""
    return view.advanced and view.may_escape(piece)  # type: ignore[attr-defined]


def maneuvers(view: State, piece: int, hour: int, distance: int, chance: Chance) -> list[int]:
    """Return its whole dial, best first. `distance` is an index into DISTANCES."""
    band, dial = forecast.gunsight(view, view.arc), view.fighters[piece].dial
    ends = [forecast.spot(fly((0, 0, 0), move, view.half_base, view.curved)) for move in dial]
    guesses: list[Spot] = []
    for gap in _GAPS[distance]:
        for swing in _SWINGS:
            x, y = rotate(0, view.setup["base"] * 9 // 8 + gap, 30 * hour + swing)
            guesses.append((x, y))
    whim = _ROOKIE_WHIM if view.setup.seats[view.owners[piece]] == "rookie" else _ACE_WHIM
    rated = []
    for maneuver, end in zip(dial, ends):
        loss = 0
        for guess in guesses:
            loss += hypot(guess[0] - end[4], guess[1] - end[5]) - _WORTHS[band(end, guess)]
        rated.append((loss // len(guesses) + whim * chance.below(16), maneuver))
    return [maneuver for _, maneuver in sorted(rated)]


def best_shot(view: State, shots: Sequence[Action]) -> Action:
    """Return the FIRE action that is worth most, of those that the players say it has.

    In Advanced Jets, return PASS if each would waste a limited weapon.
    """
    if view.advanced:
        from engine.jets.advanced import aiming

        return aiming.best_shot(view, shots)[0]  # type: ignore[arg-type]
    rated = []
    for shot in shots:
        ways = damage_ways(*view.pools(view.active, shot[1], shot[2]))
        rated.append((forecast.worth(view, shot[1], ways), shot))
    return max(rated)[1]
