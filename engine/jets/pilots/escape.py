"""Searches for moves that take a cornered fighter to where it has room to circle."""

from __future__ import annotations

from engine.jets.pilots.course import MARGIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.geometry import Pose
    from engine.jets.pilots.course import Course

FOR_EVER = 99  # moves
_NEVER = 1 << 24  # more room than any table has
_ROUNDING = 16  # units, by which the four edges may differ
_DEEPEST = 30  # moves
_PLACES = 600  # the most that `survival` looks at for one pose
_PLACES_PER_PAUSE = 3


def best_way_out(course: Course, maneuvers: list[int]) -> Generator[None, None, int]:
    """Return the first maneuver that keeps it on the table for ever, or else for longest."""
    best, longest, limits = maneuvers[0], 0, (yield from bounds(course))
    for maneuver in maneuvers:
        yield
        moves = yield from survival(course, limits, course.end(maneuver))
        if moves == FOR_EVER:
            return maneuver
        if moves > longest:
            best, longest = maneuver, moves
    return best


def bounds(course: Course) -> Generator[None, None, list[tuple[int, int, int, int]]]:
    """Return each facing's (left, near, right, far) limits, past which the fighter is lost.

    To stay on the table it must at some time step away from each edge, and it needs room to turn.
    """
    facings, room = course.facings, [_NEVER] * 8  # needed before the far edge
    before = None
    while room != before:
        before = room[:]
        for facing in (2, 6, 1, 7, 0, 3, 5, 4):
            step = facings[facing]
            for move in course.dial:
                ahead, turned = step[~move], facing + move // 3 - 2 & 7
                needed = ahead + (room[turned] if ahead >= 0 else 0)
                needed -= _ROUNDING * (ahead > _ROUNDING)
                if needed < room[facing]:
                    room[facing] = max(needed, step[MARGIN])
            if facing & 3 == 0:
                yield
    width, depth = course.width, course.depth
    return [(room[at - 6], room[at - 4], width - room[at - 2], depth - room[at]) for at in range(8)]


def survival(
    course: Course, limits: list[tuple[int, int, int, int]], pose: Pose, places: int = _PLACES
) -> Generator[None, None, int]:
    """Return FOR_EVER if the fighter can reach a place to circle, or 0 if it is lost.

    If the search gives up first, return how many moves deep it went. It deepens one move at a time,
    so the rest of a path that it has found is quicker to find next round. That is how a pilot with
    no memory keeps to the path.
    """
    facings, dial = course.facings, course.dial
    for depth in range(_DEEPEST):
        stack, goes_on = [(pose[0], pose[1], pose[2] // 45, depth)], False
        left, near, right, far = limits[pose[2] // 45]
        if not (left < pose[0] < right and near < pose[1] < far):
            return 0
        while stack:
            x, y, facing, moves = stack.pop()
            places -= 1
            if places < 0:
                return depth
            if places % _PLACES_PER_PAUSE == 0:
                yield
            if not moves:
                if course.can_circle(x, y, 45 * facing):
                    return FOR_EVER
                goes_on = True
                continue
            step = facings[facing]
            for move in dial:
                to_x, to_y, turned = x + step[move], y + step[~move], facing + move // 3 - 2 & 7
                left, near, right, far = limits[turned]
                if left < to_x < right and near < to_y < far:
                    stack.append((to_x, to_y, turned, moves - 1))
        if not goes_on:
            return 0
    return _DEEPEST
