"""The Jets rookie: it stays on the table, chases the nearest enemy and shoots when it can."""

from __future__ import annotations

from engine.actions import MOVE, PASS
from engine.geometry import MM, hypot, rotate
from engine.jets.flight import BAND, shot_range
from engine.jets.pilots import airmanship
from engine.jets.pilots.course import chart
from engine.jets.rules import ACTIVATING, DIAL, DIALLING, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.dice import Chance
    from engine.jets.pilots.course import Course
    from engine.jets.rules import State
    from engine.pilots import Thinking


def decide(view: State, chance: Chance) -> Thinking:
    if airmanship.is_routine(view):
        from engine.jets.pilots import routine

        return (yield from routine.decide(view, chance, decide))
    if view.phase == ACTIVATING:
        return (MOVE, view.ready()[0]), "Next in line"
    if view.advanced:
        from engine.jets.advanced import rookie as advanced_rookie

        return (yield from advanced_rookie.decide(view, chance))  # type: ignore[arg-type]
    if view.phase == DIALLING:
        piece = view.ready()[0]
        foe = airmanship.nearest(view, piece)[0]
        yield
        course = yield from chart(view, piece, view.pose(piece))
        return (yield from chase(view, piece, foe, course, chance))
    for _, foe, shot in (yield from airmanship.shots(view)):
        return shot, f"{view.names[foe]} is the nearest target"
    return (PASS,), "Nothing to shoot at"


def chase(
    view: State, piece: int, foe: int, course: Course, chance: Chance, shunned: int | None = None
) -> Thinking:
    """Choose a dial that goes after this enemy, keeping off bases and any shunned heading."""
    apart = hypot(view.x[foe] - view.x[piece], view.y[foe] - view.y[piece])
    options = yield from airmanship.likely_maneuvers(course)
    foresee_friends(view)
    rated = []
    for maneuver, pose in options:
        yield
        base = view.base_at(pose)
        right, ahead = rotate(view.x[foe] - pose[0], view.y[foe] - pose[1], -pose[2])
        distance = hypot(right, ahead) // MM + 1
        if shot_range(base, view.base(foe), view.arc, False):
            merit, reason = 2000 + 100 * (ahead // MM) // distance, "Lines up a shot at {}"
        elif apart < 2 * view.half_base + 2 * BAND:
            merit, reason = distance // 2, "Too close to {}: opens the range"
        else:
            merit, reason = 200 * (ahead // MM) // distance - distance // 4, "Turns toward {}"
        yield
        is_clear = not view.touched(base, piece) and pose[2] != shunned
        # A little whim keeps two rookies from circling each other for ever.
        rated.append((is_clear, merit + chance.below(24), maneuver, reason))
    rated.sort(reverse=True)
    maneuver = yield from airmanship.safest(course, [rating[2] for rating in rated])
    reason = rated[0][3] if maneuver == rated[0][2] else airmanship.KEEPS_ROOM
    return (DIAL, piece, maneuver), reason.format(view.names[foe])


def foresee_friends(view: State) -> None:
    """Move each friend that has dialled to where it will end, since a rookie moves it first."""
    for friend in view.pieces():
        if view.dials[friend] != UNKNOWN:
            end = view.destination(friend, view.dials[friend])
            view.x[friend], view.y[friend], view.heading[friend] = end
