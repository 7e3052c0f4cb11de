"""Making a move's call again, once the players have said where a miniature really is.

The move is taken back and flown again after the nudge, so a record needs no statement for this.
"""

from __future__ import annotations

from engine.actions import COLLIDE, MOVE, NUDGE, OVERRULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Action
    from engine.geometry import Pose


def as_landed(before: Any, move: Action) -> Any:
    """Return the state with the mover where it lands, before any collision or shot."""
    scene, mover = before.copy(), _mover(before, move)
    pose = _landing(before, move, before.pose(mover))
    scene.x[mover], scene.y[mover], scene.heading[mover] = pose
    return scene


def with_nudge(before: Any, move: Action, nudge: Action) -> list[Action]:
    """Return the actions that fly the move and leave the nudged piece where the nudge puts it."""
    mover, trial = _mover(before, move), before.copy()
    trial.perform(nudge)  # which refuses a bad one
    if nudge[1] == mover:
        start = _start_for(before, move, trial.pose(mover))
        if not before.on_table(start):  # no record can put it there, so the players make the call
            return [(OVERRULE,), move, nudge]
        nudge = (NUDGE, mover) + start
        trial.perform(nudge)
    if move[0] != MOVE and (met := trial.collisions(mover, move)) and not trial.may_ram(mover):
        # Only the players' word lets a biplane ram when it could have flown clear.
        return [nudge, (OVERRULE,), move, (COLLIDE,) + tuple(met)]
    return [nudge, move]


def _mover(before: Any, move: Action) -> int:
    return move[1] if move[0] == MOVE else before.turn


def _landing(before: Any, move: Action, start: Pose) -> Pose:
    if move[0] != MOVE:
        return before.destination(start, move)
    from engine.jets.flight import fly

    maneuver = move[2] if move[2:] else before.dials[move[1]]
    return fly(start, maneuver, before.half_base, before.curved)


def _start_for(before: Any, move: Action, end: Pose) -> Pose:
    """Return the pose from which this move ends exactly at `end`."""
    heading = (end[2] - _landing(before, move, (0, 0, 0))[2]) % 360
    x, y, _ = _landing(before, move, (0, 0, heading))
    return end[0] - x, end[1] - y, heading
