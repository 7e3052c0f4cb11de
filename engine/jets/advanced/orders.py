"""What a mission asks of a pilot in Advanced Jets: whom to go after, and where to run."""

# build: joins engine.jets.advanced.aiming

from __future__ import annotations

from engine.geometry import MM
from engine.jets.arms import ABILITIES
from engine.jets.phases import DESTROY, ESCAPE
from engine.jets.pilots import airmanship
from engine.jets.pilots.course import chart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.game import Action
    from engine.jets.advanced import State
    from engine.jets.pilots.course import Course
    from engine.jets.pilots.forecast import Spot

RUNS = "Runs for the far edge"
GOES_ROUND = "Finds a way round the peaks"
_OPEN_SKY = 2000 * MM
_LEAPS = (8, 7)  # F3 and F2, which may clear a peak that there is no room to turn from


def is_wanted(view: State, side: int, piece: int) -> bool:
    """Return whether this side wins by destroying the piece, or loses by letting it escape."""
    for goal in view.goals:
        is_own = view.setup.teams[goal[0]] == side
        if piece in goal[2:] and goal[1] == (DESTROY if is_own else ESCAPE):
            return view.sides[piece] != side
    return False


def quarries(view: State, piece: int) -> list[int]:
    """List enemies worth chasing: those the mission wants, then fighters; nearest first."""
    wanted, others = [], []
    for foe in airmanship.nearest(view, piece):
        if is_wanted(view, view.sides[piece], foe):
            wanted.append(foe)
        elif not view.is_target(foe):
            others.append(foe)
    return wanted + others


def escape_move(view: State, piece: int) -> Generator[None, None, int | None]:
    """Return a maneuver that takes it past its far edge, if that is its goal and there is one."""
    for maneuver in view.fighters[piece].dial if view.may_escape(piece) else ():
        yield
        if view.escapes(piece, view.destination(piece, maneuver)):
            return maneuver
    return None


def headway(view: State, piece: int, end: Spot) -> int:
    """Score an end by how far toward its goal edge it lies and points. Higher is better."""
    x, y = end[0] + end[4], end[1] + end[5]
    return (y, -y, x, -x)[view.owners[piece]]


def open_course(view: State, piece: int) -> Generator[None, None, Course]:
    """Chart its course, with the peaks that can hurt it, and no edge where it may escape."""
    course = yield from chart(view, piece, view.pose(piece))
    right = up = 0
    if view.may_escape(piece):
        x, y, heading = course.pose
        owner = view.owners[piece]
        right, up = _OPEN_SKY * (owner == 3), _OPEN_SKY * (owner == 1)
        course.pose = x + right, y + up, heading
        course.width += _OPEN_SKY * (owner > 1)
        course.depth += _OPEN_SKY * (owner < 2)
    if view.peaks and not ABILITIES[view.fighters[piece].ability].armoured:
        course.tightest += [on for on in _LEAPS if on in course.dial][:1]
        for x, y, _, half, _ in view.peaks:
            course.peaks.append(((x + right) // MM, (y + up) // MM, half // MM))
    return course


def way_round(
    view: State, piece: int, course: Course, quarry: int
) -> Generator[None, None, dict[int, int]]:
    """Return the `detours` to its goal edge if it must escape, or else to its quarry."""
    if not course.peaks:
        return {}
    from engine.jets.advanced.detour import detours  # most tables are spared its code

    x, y = view.x[quarry], view.y[quarry]
    if view.may_escape(piece):
        x, y, _ = course.pose
        x, y = ((x, course.depth), (x, 0), (course.width, y), (0, y))[view.owners[piece]]
    return (yield from detours(course, view.setup["base"], x // MM, y // MM))


# build: overlay engine.jets.advanced_attacking
def shots(view: State) -> Generator[None, None, list[Action]]:
    """Return the active fighter's shots with its guns and its weapon, the nearest enemy's first."""
    piece, found = view.active, []
    for foe in airmanship.nearest(view, piece):
        for weapon in view.weapons(piece):
            yield
            band = view.weapon_range(piece, foe, weapon)
            if band and view.makes_calls:
                found.append(view.shot(foe, weapon))
            elif band:  # after an overrule, the action states the calls
                found.append(view.shot(foe, weapon, band, view.in_cloud(view.pose(foe))))
    return found
