"""A Jets pilot's rarer decisions: where to deploy, a late dial, and how an overruled move ended."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, MOVE, PLACE
from engine.jets import deployment
from engine.jets.phases import A_PEAK, ACTIVATING, DEPLOYING, DIALLING, ESCAPED_OFF, OFF, UNKNOWN
from engine.jets.pilots.airmanship import KEEPS_ROOM
from engine.jets.pilots.course import chart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from engine.dice import Chance
    from engine.game import Action
    from engine.jets.rules import State
    from engine.pilots import Decision, Thinking

_ABREAST = "Line abreast, facing the middle"


def decide(view: State, chance: Chance, pilot: Callable[[State, Chance], Thinking]) -> Thinking:
    if view.phase == DEPLOYING:
        return (yield from deploy(view))
    if view.phase != ACTIVATING:
        return _call(view)
    # With printed dials the pilot has set none, so it dials now.
    view.phase, view.dials = DIALLING, [UNKNOWN] * len(view.dials)
    dial, reason = yield from pilot(view, chance)
    return (MOVE,) + dial[1:], reason


def usual_place(view: State) -> Generator[None, None, Action]:
    """Return the first of `view.choices()`, with pauses; nothing if the zone is full."""
    piece = view.ready()[0]
    for pose in deployment.places(view, piece):
        if not view.misplaced(piece, pose):
            return (PLACE, piece) + pose
        yield
    return ()


def deploy(view: State) -> Thinking:
    usual = yield from usual_place(view)
    course = yield from chart(view, usual[1], (usual[2], usual[3], usual[4]))
    for maneuver in course.dial:
        yield
        if course.can_circle(*course.end(maneuver)):
            return usual, _ABREAST
    from engine.jets.pilots.siting import roomy_place

    place = yield from roomy_place(view, course, usual)
    return place, _ABREAST if place == usual else KEEPS_ROOM


def _call(view: State) -> Decision:
    """Return how the move ended, as far as the device can tell."""
    piece, pose = view.active, view.pose(view.active)
    if view.advanced and view.escapes(piece, pose):  # type: ignore[attr-defined]
        return (ESCAPED_OFF,), "It is past the far edge"
    if not view.on_table(pose):
        return (OFF,), "It ends off the table"
    met = view.touched(view.base(piece), piece)
    if view.advanced and view.on_peak(pose):  # type: ignore[attr-defined]
        met.append(A_PEAK)
    return ((COLLIDE,) + tuple(met), "The bases touch") if met else ((CLEAR,), "It ends clear")
