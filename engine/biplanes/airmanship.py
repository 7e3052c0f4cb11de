"""What both Biplanes pilots know: which moves to think about, and the easy decisions."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, FIRE, PASS
from engine.biplanes.rules import CALLING, DEPLOYING
from engine.geometry import bearing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.pilots import Decision


def angle_to(view: State, foe: int) -> int:
    """The swing of the template that points it at this plane."""
    pose = view.pose(view.turn)
    x, y = view.nose(pose)
    return (bearing(view.x[foe] - x, view.y[foe] - y) - pose[2] + 180) % 360 - 180


def routine(view: State) -> Decision:
    """Any decision but a move."""
    piece = view.turn
    if view.phase == DEPLOYING:
        return view.choices()[0], "Far from the others, facing the middle"
    if view.phase == CALLING:
        met = view.touched(view.base(piece), piece)
        return ((COLLIDE,) + tuple(met), "The plates touch") if met else ((CLEAR,), "It ends clear")
    targets = view.targets(piece, view.pose(piece))
    if not targets:
        return (PASS,), "Nothing to shoot at"
    # A plane with no barrels is going down anyway.
    foe = min((not view.hp[foe], view.hp[foe], foe) for foe in targets)[2]
    return (FIRE, foe), f"Best shot: 50% to hit {view.names[foe]}"
