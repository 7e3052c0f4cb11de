"""The way round the peaks: the shortest route by their corners, and the moves that follow it.

Lengths are whole millimetres, except in the course's own poses.
"""

from __future__ import annotations

from engine.geometry import MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from engine.jets.pilots.course import Course

    # [length of the route from here on, x, y, the next waypoint or None at the goal]
    Waypoint = list[Any]

_F1 = 6
_IN_RANGE = 170  # a goal this near can be shot at
_HORIZON = 500  # the headway that proves a first move to be good
_PER_MOVE = 70  # what a move costs, against the length that is left
_TRIES, _KEPT = 200, 24  # the most moves to try, and the most unfinished paths to keep
_LEAD = 60  # by which the best first move is rated ahead of any other
_UNREACHED = 1 << 20


def detours(course: Course, base: int, x: int, y: int) -> Generator[None, None, dict[int, int]]:
    """Rate each maneuver that ends in the clear, by how far it leaves to go to (x, y).

    The result is empty if that place is close, or no peak is near the straight line to it.
    """
    goal = [0, x, y, None]
    x, y = course.pose[0] // MM, course.pose[1] // MM
    if _length(x, y, goal) < _IN_RANGE + base or _is_line_clear(course, 2 * base, x, y, goal):
        return {}
    for room in (base, base // 2, 0):  # a narrow gap is hard to hit, so it is the last resort
        if route := (yield from _route(course, room, x, y, goal)):
            break
    route = route or goal  # a wall with no gap may yet be thin enough to fly over
    enough = max(_IN_RANGE, _length(x, y, route) - _HORIZON)
    return (yield from _follow(course, room // 2, route, enough))


def _length(x: int, y: int, to: Waypoint) -> int:
    """Return how far it is to the goal by this waypoint, to within 2%."""
    x, y = abs(x - to[1]), abs(y - to[2])
    if x < y:
        x, y = y, x
    return to[0] + x + y * y * 3 // (7 * x + 1)


def _is_line_clear(course: Course, room: int, x: int, y: int, to: Waypoint) -> bool:
    """Return whether the line from (x, y) to a waypoint passes every peak with `room` to spare.

    Where an end of the line is already nearer than that to a peak, its own distance is enough.
    """
    right, up = to[1] - x, to[2] - y
    wide, deep = abs(right), abs(up)
    for peak_x, peak_y, half in course.peaks:
        peak_x, peak_y, half = peak_x - x, peak_y - y, half + room
        aside = abs(peak_x * up - peak_y * right) // (wide + deep + 1) + 1
        if aside < half:
            from_end = max(abs(peak_x - right), abs(peak_y - up))
            half = min(half, from_end, max(abs(peak_x), abs(peak_y)))
            beyond = max(abs(2 * peak_x - right) - wide, abs(2 * peak_y - up) - deep) // 2
            if max(aside, beyond) < half:
                return False
    return True


def _route(
    course: Course, room: int, x: int, y: int, last: Waypoint
) -> Generator[None, None, Waypoint | None]:
    """Return the first waypoint of the shortest route from (x, y), by A* back from the last."""
    corners: list[Waypoint] = []
    for peak_x, peak_y, half in course.peaks:
        yield
        for right in (-half - room, half + room):
            for up in (-half - room, half + room):
                if course.is_clear((peak_x + right) * MM, (peak_y + up) * MM, (room - 2) * MM):
                    corners.append([_UNREACHED, peak_x + right, peak_y + up, None])
    while not _is_line_clear(course, room, x, y, last):
        best, shortest = None, _UNREACHED
        for at, corner in enumerate(corners):
            if at % 6 == 0:
                yield
            length = _length(corner[1], corner[2], last)
            if length < corner[0] and _is_line_clear(course, room, corner[1], corner[2], last):
                corner[0], corner[3] = length, last
            if corner[0] < shortest and (length := _length(x, y, corner)) < shortest:
                best, shortest = at, length
        if best is None:
            return None
        last = corners.pop(best)
    return last


def _follow(
    course: Course, room: int, route: Waypoint, enough: int
) -> Generator[None, None, dict[int, int]]:
    """Rate each first move, by a best-first search that stops within `enough` of the goal."""
    x, y, heading = course.pose
    # Each is (estimated cost, moves made, the first of them, x, y, facing, next waypoint).
    ways = [(_UNREACHED, 0, 0, x, y, heading // 45, route)]
    to_go, seen, tries = {}, [], 0
    while ways and tries < _TRIES:
        estimate, moves, first, x, y, facing, route = ways.pop(0)
        if estimate - _PER_MOVE * moves < enough:
            break
        place = (x >> 14 << 9 | y >> 14) << 3 | facing  # in squares of 16 mm
        if place in seen:
            continue
        seen.append(place)
        step = course.facings[facing]
        for maneuver in course.dial:
            tries += 1
            if tries % 4 == 0:
                yield
            to_x, to_y = x + step[maneuver], y + step[~maneuver]
            turned = facing + maneuver // 3 - 2 & 7
            if course.lasts(to_x, to_y, turned, 1):
                to, ahead = route, course.facings[turned]
                while to[3] and _is_line_clear(course, room, to_x // MM, to_y // MM, to[3]):
                    to = to[3]
                # Measured from half a move on, so that pointing the right way counts.
                nose_x, nose_y = to_x + ahead[_F1] // 2, to_y + ahead[~_F1] // 2
                estimate = _length(nose_x // MM, nose_y // MM, to) + _PER_MOVE * (moves + 1)
                if not moves:
                    first, to_go[maneuver] = maneuver, estimate
                at = len(ways)
                while at and ways[at - 1][0] > estimate:
                    at -= 1
                ways.insert(at, (estimate, moves + 1, first, to_x, to_y, turned, to))
        del ways[_KEPT:]
    if to_go:
        to_go[first] = min(to_go.values()) - _LEAD
    return to_go
