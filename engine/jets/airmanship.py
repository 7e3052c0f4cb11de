"""What both Jets pilots know: staying on the table, and the decisions that need no tactics."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, FIRE, PLACE
from engine.geometry import hypot
from engine.jets.course import chart
from engine.jets.rules import DEPLOYING, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.game import Action
    from engine.geometry import Pose
    from engine.jets.course import Course
    from engine.jets.rules import State
    from engine.pilots import Thinking

KEEPS_ROOM = "Keeps room to turn"
_ABREAST = "Line abreast, facing the middle"
_FORESIGHT = 4  # moves


def likely_maneuvers(course: Course) -> Generator[None, None, list[tuple[int, Pose]]]:
    """Those that a glance ahead shows to be worth weighing, and where they end."""
    rated = []
    for maneuver in course.dial:
        end = x, y, heading = course.end(maneuver)
        rated.append((course.lasts(x, y, heading // 45, _FORESIGHT), maneuver, end))
        yield
    longest = max(rated)[0]
    return [(maneuver, end) for moves, maneuver, end in rated if moves == longest]


def safest(course: Course, liked: list[int]) -> Generator[None, None, int]:
    """The first of these, or else of the whole dial, after which it can stay on for ever."""
    yield
    if course.can_circle(*course.end(liked[0])):
        return liked[0]
    yield
    from engine.jets.escape import best_way_out

    return (yield from best_way_out(course, liked + [on for on in course.dial if on not in liked]))


def nearest(view: State, piece: int) -> list[int]:
    """The enemies, the nearest first."""
    x, y, _ = view.pose(piece)
    # Sorting on a board is not stable, so ties are broken here.
    apart = [(hypot(view.x[foe] - x, view.y[foe] - y), foe) for foe in view.enemies(piece)]
    return [foe for _, foe in sorted(apart)]


def shots(view: State) -> Generator[None, None, list[tuple[int, int, Action]]]:
    """The active fighter's shots as (range, enemy, action), the nearest first."""
    found: list[tuple[int, int, Action]] = []
    for foe in nearest(view, view.active):
        yield
        band = view.shot_range(view.active, foe)
        if band:  # after an overrule, the action states it
            found.append((band, foe, (FIRE, foe) if view.makes_calls else (FIRE, foe, band)))
    return found


def usual_place(view: State) -> Generator[None, None, Action]:
    """The first of `view.choices()`, with pauses; nothing if the zone is full."""
    from engine.jets import deployment

    piece = view.ready()[0]
    for pose in deployment.places(view, piece):
        if not view.touched(view.base_at(pose), piece):
            return (PLACE, piece) + pose
        yield
    return ()


def routine(view: State) -> Thinking:
    """A place to deploy, or how an overruled move ended as far as the device can tell."""
    if view.phase == DEPLOYING:
        return (yield from _deploy(view))
    piece = view.active
    if not view.on_table(view.pose(piece)):
        return (OFF,), "It ends off the table"
    met = view.touched(view.base(piece), piece)
    return ((COLLIDE,) + tuple(met), "The bases touch") if met else ((CLEAR,), "It ends clear")


def _deploy(view: State) -> Thinking:
    usual = yield from usual_place(view)
    course = yield from chart(view, usual[1], (usual[2], usual[3], usual[4]))
    for maneuver in course.dial:
        yield
        if course.can_circle(*course.end(maneuver)):
            return usual, _ABREAST
    from engine.jets.siting import roomy_place

    place = yield from roomy_place(view, course, usual)
    return place, _ABREAST if place == usual else KEEPS_ROOM
