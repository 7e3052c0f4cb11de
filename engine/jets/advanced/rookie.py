"""The rookie in Advanced Jets: it makes for the mission's goal, round any peaks."""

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
    from engine.jets.advanced import State
    from engine.jets.pilots.course import Course
    from engine.pilots import Thinking

_REVERSES = 3  # it considers a reversal in one round out of this many


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase == AIMING:
        return (yield from _shoot(view))
    piece = view.ready()[0]
    way_out = yield from orders.escape_move(view, piece)
    if way_out is not None:
        return (DIAL, piece, way_out), orders.RUNS
    course, foe = (yield from orders.open_course(view, piece)), orders.quarries(view, piece)[0]
    detours = yield from orders.way_round(view, piece, course, foe)
    if detours or view.may_escape(piece):
        action = DIAL, piece, (yield from _press_on(view, piece, course, detours))
        return action, orders.RUNS if view.may_escape(piece) else orders.GOES_ROUND
    about = (view.heading[piece] + 180) % 360 if chance.below(_REVERSES) else None
    return (yield from rookie.chase(view, piece, foe, course, chance, about))


def _shoot(view: State) -> Thinking:
    """Fire at the first quarry that it can hit, with whichever weapon suits."""
    shots = yield from orders.shots(view)
    for foe in orders.quarries(view, view.active):
        if at_foe := [shot for shot in shots if shot[1] == foe]:
            return aiming.best_shot(view, at_foe)
    return aiming.best_shot(view, shots)


def _press_on(
    view: State, piece: int, course: Course, detours: dict[int, int]
) -> Generator[None, None, int]:
    """Return the clear maneuver that does best on the way round the peaks, or to the far edge."""
    rookie.foresee_friends(view)
    rated = []
    for maneuver, _ in (yield from airmanship.likely_maneuvers(course)):
        yield
        pose = view.destination(piece, maneuver)
        merit = -detours[maneuver] if detours else orders.headway(view, piece, spot(pose))
        rated.append((not view.touched(view.base_at(pose), piece), merit, maneuver))
    rated.sort(reverse=True)
    return (yield from airmanship.safest(course, [rating[2] for rating in rated]))
