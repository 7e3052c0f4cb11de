"""The duel's rookie: dives when it can, closes in when it cannot, and takes every shot."""

from __future__ import annotations

from engine.actions import FIRE, MOVE
from engine.baron.odds import REACH, shot_ways
from engine.baron.routes import RIVAL_MARK
from engine.baron.rules import DECLARING, FOLLOWING, ROUTING
from engine.cubes import GO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.baron.rules import State
    from engine.dice import Chance
    from engine.game import Action

    Thought = Generator[None, None, tuple[Action, str]]

_ROUTES_PER_PAUSE = 60  # under 50 ms on a board


def decide(view: State, chance: Chance) -> Thought:
    """Yield while thinking, then return an action for player `view.turn` and its reason."""
    if view.phase == ROUTING:
        return (yield from _close_in(view))
    choices = view.choices()
    if view.phase == DECLARING:
        if (FIRE,) in choices:
            return (FIRE,), "Fire: the rival is in range"
        return (MOVE,), "Move: no shot from here"
    if view.phase == FOLLOWING:
        distances = view.card.distances(view.at[view.mover], RIVAL_MARK[view.mover])
        return max(choices, key=lambda place: distances[place[1]]), "Keep away from the guns"
    return choices[chance.below(len(choices))], "Any start will do"


def _close_in(view: State) -> Thought:
    """Choose the route that dives, or else has the best shots, or else ends nearest the rival."""
    rival = view.at[1 - view.mover]
    distances = view.card.distances(rival, RIVAL_MARK[view.mover])
    hits = [0 if view.jammed or far > REACH else shot_ways(far)[1] for far in distances]
    best = None
    for count, (route, cost) in enumerate(view.routes(), 1):
        end = route[-1]
        rank = (end == rival, hits[end] * (view.reserve - cost), -cost, -distances[end], route)
        if best is None or rank > best:
            best = rank
        if count % _ROUTES_PER_PAUSE == 0:
            yield
    assert best is not None  # the rules ask for a route only when there is one
    dives, shots, _, _, route = best
    reason = "Dive on the rival" if dives else "Line up a shot" if shots else "Close in"
    return (GO,) + route, reason
