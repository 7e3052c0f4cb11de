"""Where a pilot deploys a fighter that could not stay on the table from the usual place."""

from __future__ import annotations

from engine import Refused
from engine.actions import PLACE
from engine.geometry import MM, TOUCH
from engine.jets import deployment
from engine.jets.pilots import escape
from engine.jets.pilots.course import MARGIN
from engine.jets.pilots.escape import FOR_EVER
from engine.jets.pilots.routine import usual_place
from engine.jets.rules import DEPLOYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.game import Action
    from engine.geometry import Pose
    from engine.jets.pilots.course import Course
    from engine.jets.rules import State

# Each sweep is how many points to try along the zone, and how many places to search from each.
_SWEEPS = ((48, 1), (8, 30))
_CLEAR = 2 * TOUCH  # from a limit


def roomy_place(view: State, course: Course, usual: Action) -> Generator[None, None, Action]:
    """Return the placement nearest to `usual` from which the fighter can stay on the table.

    Return `usual` itself if that will do, or if none will.
    """
    piece, limits = usual[1], (yield from escape.bounds(course))
    if (yield from escape.survival(course, limits, course.pose)) == FOR_EVER:
        return usual
    for stops, effort in _SWEEPS if _has_room_to_circle(course) else ():
        for pose in _poses(view, course, limits, usual, stops):
            yield
            if (yield from escape.survival(course, limits, pose, effort)) == FOR_EVER:
                trial, action = view.copy(), (PLACE, piece) + pose
                yield
                try:
                    trial.perform(action)
                except Refused:
                    continue
                if (yield from _others_fit(trial)):
                    return action
    return usual


def _has_room_to_circle(course: Course) -> bool:
    """Return whether it can circle anywhere. Its circles are as wide as they are deep."""
    for move in course.tightest:
        for facing in (0, 1) if move // 3 != 2 else ():
            y, edges = 0, []
            for _ in range(8):
                step = course.facings[facing]
                edges += [y - step[MARGIN], y + step[MARGIN]]
                y, facing = y + step[~move], facing + move // 3 - 2 & 7
            if max(edges) - min(edges) < min(course.width, course.depth):
                return True
    return False


def _poses(
    view: State, course: Course, limits: list[tuple[int, int, int, int]], usual: Action, stops: int
) -> Iterator[Pose]:
    """Yield a grid of poses over the safe part of the zone, which may be only its rim."""
    _, _, usual_x, usual_y, heading = usual
    zone = deployment.zone(view, view.turn)
    for turn in (0, 1, -1, 2, -2, 3, -3, 4):
        facing = heading // 45 + turn & 7
        margin, limit = course.facings[facing][MARGIN], limits[facing]
        left, near = [max(zone[at] + margin, limit[at]) + _CLEAR for at in (0, 1)]
        right, far = [min(zone[at] - margin, limit[at]) - _CLEAR for at in (2, 3)]
        if right - left < MM or far - near < MM:
            continue
        across, along = (stops, 2) if view.turn < 2 else (2, stops)
        for x in _stops(left, right, across, usual_x):
            for y in _stops(near, far, along, usual_y):
                yield x, y, 45 * facing


def _stops(low: int, high: int, count: int, usual: int) -> Iterator[int]:
    """Yield evenly spaced whole millimetres from `low` to `high`, outward from `usual`."""
    low, high = -(-low // MM), high // MM
    count = max(1, min(count, high - low))
    first = max(0, min(count, (usual // MM - low) * count // max(1, high - low)))
    for away in range(1, 2 * count + 2):
        at = first + (away // 2 if away % 2 else -away // 2)
        if 0 <= at <= count:
            yield (low + (high - low) * at // count) * MM


def _others_fit(trial: State) -> Generator[None, None, bool]:
    """Return whether every later fighter still has a place, which a small table may not leave."""
    while trial.phase == DEPLOYING:
        action = yield from usual_place(trial)
        if not action:
            return False
        yield
        trial.perform(action)
    return True
