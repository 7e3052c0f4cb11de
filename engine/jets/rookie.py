"""The Jets rookie: it stays on the table, chases the nearest enemy and shoots when it can."""

from __future__ import annotations

from engine.actions import MOVE, PASS
from engine.geometry import MM, hypot, rotate
from engine.jets import airmanship
from engine.jets.course import chart
from engine.jets.flight import BAND, shot_range
from engine.jets.rules import ACTIVATING, AIMING, DIAL, DIALLING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.dice import Chance
    from engine.jets.rules import State
    from engine.pilots import Thinking


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase == DIALLING:
        return (yield from _dial(view, view.ready()[0], chance))
    if view.phase == ACTIVATING:
        return (MOVE, view.ready()[0]), "Next in line"
    if view.phase != AIMING:
        return (yield from airmanship.routine(view))
    for _, foe, shot in (yield from airmanship.shots(view)):
        return shot, f"{view.names[foe]} is the nearest target"
    return (PASS,), "Nothing to shoot at"


def _dial(view: State, piece: int, chance: Chance) -> Thinking:
    foe = airmanship.nearest(view, piece)[0]
    apart = hypot(view.x[foe] - view.x[piece], view.y[foe] - view.y[piece])
    yield
    course = yield from chart(view, piece, view.pose(piece))
    options = yield from airmanship.likely_maneuvers(course)
    for friend in view.pieces():  # friends that have dialled will be elsewhere
        if view.owners[friend] == view.turn and friend not in view.waiting:
            end = view.destination(friend, view.dials[friend])
            view.x[friend], view.y[friend], view.heading[friend] = end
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
        # A little whim keeps two rookies from circling each other for ever.
        rated.append((not view.touched(base, piece), merit + chance.below(24), maneuver, reason))
    rated.sort(reverse=True)
    maneuver = yield from airmanship.safest(course, [rating[2] for rating in rated])
    reason = rated[0][3] if maneuver == rated[0][2] else airmanship.KEEPS_ROOM
    return (DIAL, piece, maneuver), reason.format(view.names[foe])
