"""What both Jets pilots know: staying on the table, and which shots there are."""

# build: joins engine.jets.ace

from __future__ import annotations

from engine.actions import FIRE
from engine.geometry import hypot
from engine.jets.rules import ACTIVATING, AIMING, DIALLING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.game import Action
    from engine.geometry import Pose
    from engine.jets.pilots.course import Course
    from engine.jets.rules import State

KEEPS_ROOM = "Keeps room to turn"
_FORESIGHT = 4  # moves


def is_routine(view: State) -> bool:
    """Return whether this decision is one for engine/jets/pilots/routine.py."""
    if view.phase == ACTIVATING:
        return view.names_maneuver(view.ready()[0])
    return view.phase not in (DIALLING, AIMING)


# build: overlay engine.jets.dialling
def likely_maneuvers(course: Course) -> Generator[None, None, list[tuple[int, Pose]]]:
    """List the maneuvers that keep it on the table longest, a few moves ahead, with their ends."""
    rated = []
    for maneuver in course.dial:
        end = x, y, heading = course.end(maneuver)
        rated.append((course.lasts(x, y, heading // 45, _FORESIGHT), maneuver, end))
        yield
    longest = max(rated)[0]
    return [(maneuver, end) for moves, maneuver, end in rated if moves == longest]


# build: overlay engine.jets.dialling
def safest(course: Course, liked: list[int]) -> Generator[None, None, int]:
    """Return a maneuver that lets it stay on the table for ever. Try `liked` first, in order."""
    yield
    if course.can_circle(*course.end(liked[0])):
        return liked[0]
    yield
    from engine.jets.pilots.escape import best_way_out

    others = [maneuver for maneuver in course.dial if maneuver not in liked]
    return (yield from best_way_out(course, liked + others))


def nearest(view: State, piece: int) -> list[int]:
    """Return the enemies, the nearest first."""
    x, y, _ = view.pose(piece)
    # Sorting on a board is not stable, so ties are broken here.
    apart = [(hypot(view.x[foe] - x, view.y[foe] - y), foe) for foe in view.enemies(piece)]
    return [foe for _, foe in sorted(apart)]


# build: overlay engine.jets.attacking
def shots(view: State) -> Generator[None, None, list[tuple[int, int, Action]]]:
    """Return the active fighter's shots as (range, enemy, action), the nearest first."""
    found: list[tuple[int, int, Action]] = []
    for foe in nearest(view, view.active):
        yield
        band = view.shot_range(view.active, foe)
        if band:  # after an overrule, the action states it
            found.append((band, foe, (FIRE, foe) if view.makes_calls else (FIRE, foe, band)))
    return found
