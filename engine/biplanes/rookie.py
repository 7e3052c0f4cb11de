"""The Biplanes rookie: it takes any shot, or else chases the nearest enemy or opens the range."""

from __future__ import annotations

from engine.biplanes import airmanship
from engine.biplanes.rules import MOVING
from engine.geometry import MM, hypot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.dice import Chance
    from engine.pilots import Thinking


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase != MOVING:
        return airmanship.routine(view)
    x, y = view.nose(view.pose(view.turn))
    _, apart, nearest = min(
        (not view.hp[foe], hypot(view.x[foe] - x, view.y[foe] - y), foe)
        for foe in view.enemies(view.turn)
    )
    too_close = apart < view.length + 4 * view.half_base
    rated = []
    for move, end, target in (yield from airmanship.options(view, (0,))):
        distance = hypot(view.x[nearest] - end[0], view.y[nearest] - end[1]) // MM
        if target is not None:
            merit, reason = 4000, f"Lines up a shot at {view.names[target]}"
        elif too_close:
            merit, reason = distance, f"Too close to {view.names[nearest]}: opens the range"
        else:
            merit, reason = -distance, f"Turns toward {view.names[nearest]}"
        # A little whim keeps two rookies from circling each other for ever.
        rated.append((merit + chance.below(16), move, reason))
    return (yield from airmanship.best_legal(view, rated))
