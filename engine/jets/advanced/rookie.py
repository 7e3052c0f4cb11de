"""The rookie in Advanced Jets: it goes straight for the mission's goal, and keeps off peaks."""

from __future__ import annotations

from engine.jets import rookie
from engine.jets.advanced import aiming, orders
from engine.jets.phases import AIMING, DIAL
from engine.jets.pilots import airmanship
from engine.jets.pilots.forecast import spot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.dice import Chance
    from engine.geometry import Pose
    from engine.jets.advanced import State
    from engine.pilots import Thinking

_REVERSES = 3  # it thinks of a reversal in one round of so many


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase == AIMING:
        return (yield from _shoot(view))
    piece = view.ready()[0]
    if view.may_escape(piece):
        return (DIAL, piece, (yield from _run(view, piece))), orders.RUNS
    about = (view.heading[piece] + 180) % 360 if chance.below(_REVERSES) else None

    def shuns(pose: Pose) -> bool:
        return pose[2] == about or view.on_peak(pose)

    return (yield from rookie.chase(view, piece, orders.quarries(view, piece)[0], chance, shuns))


def _shoot(view: State) -> Thinking:
    """Fire at the first quarry that it can hit, with whichever weapon suits."""
    shots = yield from orders.shots(view)
    for foe in orders.quarries(view, view.active):
        if at_foe := [shot for shot in shots if shot[1] == foe]:
            return aiming.best_shot(view, at_foe)
    return aiming.best_shot(view, shots)


def _run(view: State, piece: int) -> Generator[None, None, int]:
    way_out = yield from orders.escape_move(view, piece)
    if way_out is not None:
        return way_out
    course, rated = (yield from orders.open_course(view, piece)), []
    for maneuver, _ in (yield from airmanship.likely_maneuvers(course)):
        yield
        pose = view.destination(piece, maneuver)
        is_clear = not (view.on_peak(pose) or view.touched(view.base_at(pose), piece))
        rated.append((is_clear, orders.headway(view, piece, spot(pose)), maneuver))
    rated.sort(reverse=True)
    return (yield from airmanship.safest(course, [rating[2] for rating in rated]))
