"""The Biplanes rookie: it takes any shot, or else chases the nearest enemy or opens the range."""

from __future__ import annotations

from engine.biplanes import airmanship
from engine.biplanes.rules import FLY, MOVING
from engine.geometry import MM, hypot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.dice import Chance
    from engine.game import Action
    from engine.pilots import Thinking


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase != MOVING:
        return airmanship.routine(view)
    piece = view.turn
    pose = view.pose(piece)
    x, y = view.nose(pose)
    foes = view.enemies(piece)
    _, apart, nearest = min(
        (not view.hp[foe], hypot(view.x[foe] - x, view.y[foe] - y), foe) for foe in foes
    )
    too_close = apart < view.length + 4 * view.half_base
    moves = list(view.moves_on_table(piece)) + [
        (FLY, airmanship.angle_to(view, foe)) for foe in foes
    ]
    rated: list[tuple[bool, int, Action, str, int]] = []
    for move in moves:
        if len(rated) % 8 == 0:
            yield
        end = view.destination(pose, move)
        if not view.on_table(end):
            continue
        distance = hypot(view.x[nearest] - end[0], view.y[nearest] - end[1]) // MM
        targets = [foe for foe in view.targets(piece, end) if view.hp[foe]]
        if targets:
            merit, reason, foe = 4000, "Lines up a shot at {}", targets[0]
        elif too_close:
            merit, reason, foe = distance, "Too close to {}: opens the range", nearest
        else:
            merit, reason, foe = -distance, "Turns toward {}", nearest
        # A little whim keeps two rookies from circling each other for ever.
        rated.append(
            (not view.collisions(piece, move), merit + chance.below(16), move, reason, foe)
        )
    _, _, move, reason, foe = max(rated)
    return move, reason.format(view.names[foe])
