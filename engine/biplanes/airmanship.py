"""What both Biplanes pilots know: which moves to think about, and the easy decisions."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, FIRE, PASS
from engine.biplanes.odds import shot_ways
from engine.biplanes.rules import CALLING, DEPLOYING, FLY
from engine.biplanes.settings import MOST_BARRELS
from engine.geometry import bearing
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.biplanes.rules import State
    from engine.game import Action
    from engine.geometry import Pose
    from engine.pilots import Decision, Thinking


def options(
    view: State, spread: tuple[int, ...]
) -> Generator[None, None, list[tuple[Action, Pose, int | None]]]:
    """List the moves that stay on the table, each with its end and the best target from there.

    To the usual moves it adds those aimed at each enemy, offset by each angle in `spread`.
    """
    piece = view.turn
    pose = view.pose(piece)
    x, y = view.nose(pose)
    moves = list(view.moves_on_table(piece))
    for foe in view.enemies(piece):
        aim = bearing(view.x[foe] - x, view.y[foe] - y) - pose[2]
        moves += [(FLY, (aim + off + 180) % 360 - 180) for off in spread]
    found = []
    for index, move in enumerate(moves):
        if index % 8 == 0:
            yield
        end = view.destination(pose, move)
        if view.on_table(end):
            target = _weakest(view, view.targets(piece, end))
            found.append((move, end, target if target is not None and view.hp[target] else None))
    return found


def best_legal(view: State, rated: list[tuple[int, Action, str]]) -> Thinking:
    """Choose the best (merit, move, reason) that collides with nobody.

    If every move collides, the rules allow the best of them.
    """
    rated.sort(reverse=True)
    for index, (_, move, reason) in enumerate(rated):
        if not view.collisions(view.turn, move):
            return move, reason
        if index % 4 == 3:
            yield
    return rated[0][1], "No move is clear of a collision"


def _weakest(view: State, planes: list[int]) -> int | None:
    """Return the plane nearest to crashing. One with no barrels is doomed, so comes last."""
    return min(planes, key=lambda plane: view.hp[plane] or MOST_BARRELS + 1) if planes else None


def routine(view: State) -> Decision:
    """Make any decision other than a move."""
    piece = view.turn
    if view.phase == DEPLOYING:
        return view.choices()[0], "Far from the others, facing the middle"
    if view.phase == CALLING:
        met = view.touched(view.base(piece), piece)
        return ((COLLIDE,) + tuple(met), "The plates touch") if met else ((CLEAR,), "It ends clear")
    foe = _weakest(view, view.targets(piece, view.pose(piece)))
    if foe is None:
        return (PASS,), "Nothing to shoot at"
    misses, hits = shot_ways()
    return (FIRE, foe), f"Best shot: {percent(hits, hits + misses)}% to hit {view.names[foe]}"
