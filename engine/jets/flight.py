"""The geometry of Jets: where a maneuver ends, what is in arc, and at what range."""

# build: joins engine.jets.rules

from __future__ import annotations

from engine import events
from engine.geometry import MM, TOUCH, gap, hypot, rotate, strip, to_mm
from engine.jets.fighters import speed_of, turn_of
from engine.measurements import in_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.geometry import Box, Point, Pose

BAND = 50 * MM  # one speed of a template, and one band of range

# Where a curved template of speed 1 ends, by its turn, in quarter units: with r = BAND / turn,
# r (1 - cos turn) to the side and r sin turn ahead.
_CURVES = {45: (76375, 184385), 90: (130380, 130380)}


def template_end(maneuver: int, curved: bool) -> Point:
    """Return how far right and ahead of its start a template's centre line ends."""
    turn, speed = turn_of(maneuver), speed_of(maneuver)
    if not turn % 180:  # a reversal flies straight
        return 0, speed * BAND
    if not curved:
        return rotate(0, speed * BAND, turn)
    aside, ahead = _CURVES[abs(turn)]
    aside = (aside * speed + 2) // 4
    return aside if turn > 0 else -aside, (ahead * speed + 2) // 4


def fly(pose: Pose, maneuver: int, half_base: int, curved: bool) -> Pose:
    """Return where a base ends: the template joins its old front edge to its new rear edge."""
    x, y, heading = pose
    turn = turn_of(maneuver)
    right, ahead = template_end(maneuver, curved)
    tail_right, tail_ahead = rotate(0, half_base, turn if turn < 180 else 0)
    step_x, step_y = rotate(right + tail_right, half_base + ahead + tail_ahead, heading)
    return x + step_x, y + step_y, (heading + turn) % 360


def _centre_outside(base: Box, target: Box, arc: int) -> int:
    """Return how far the target's centre lies outside the line of the arc's nearer edge."""
    right, ahead = rotate(target[0] - base[0], target[1] - base[1], -base[2])
    return rotate(abs(right), ahead, -arc // 2)[0]


def arc_gap(base: Box, target: Box, arc: int) -> int:
    """Return the shortest distance from the target's base to the arc; 0 if any of it is inside."""
    if _centre_outside(base, target, arc) <= 0:
        return 0
    x, y, heading = base[:3]
    right, gaps = rotate(target[0] - x, target[1] - y, -heading)[0], []
    for side in (-1, 1):
        if side * right < -2 * target[3]:  # all of the target is nearer the other edge
            continue
        edge = heading + side * (arc // 2)
        along = rotate(target[0] - x, target[1] - y, -edge)[1]
        gaps.append(gap(strip(x, y, edge, 0, max(0, along + 2 * target[3])), target))
    return min(gaps)


def in_arc(base: Box, target: Box, arc: int) -> bool:
    outside = _centre_outside(base, target, arc)
    if outside > target[3] * 3 // 2 + TOUCH:  # further than any corner reaches
        return False
    return outside <= 0 or arc_gap(base, target, arc) < TOUCH


def range_band(distance: int, unlimited: bool) -> int:
    """Return the range, 1 to 3, or 0 when it is too far for a shot."""
    band = max(0, distance - TOUCH) // BAND + 1
    if band <= 3:
        return band
    return 3 if unlimited else 0


def reach(half_base: int) -> int:
    """Return the distance between centres, along either axis, past which no shot reaches."""
    return 3 * BAND + 3 * half_base + TOUCH


def shot_range(base: Box, target: Box, arc: int, unlimited: bool) -> int:
    """Return the range of a shot from one base at another, or 0 if there is none."""
    apart = max(abs(target[0] - base[0]), abs(target[1] - base[1]))
    far = apart > reach(base[3])
    if (far and not unlimited) or not in_arc(base, target, arc):
        return 0
    if far:
        return 3
    least, most = _gap_bounds(base, target)
    band = range_band(least, unlimited)
    return band if band == range_band(most, unlimited) else range_band(gap(base, target), unlimited)


def can_hit(base: Box, target: Box, arc: int, unlimited: bool) -> bool:
    """Return whether there is a shot. This is quicker than finding its range."""
    least, most = _gap_bounds(base, target)
    if not (range_band(least, unlimited) and in_arc(base, target, arc)):
        return False
    return bool(range_band(most, unlimited) or range_band(gap(base, target), unlimited))


def _gap_bounds(base: Box, target: Box) -> tuple[int, int]:
    """Bound the gap between two squares by the gaps of their outer and inner circles."""
    apart, halves = hypot(target[0] - base[0], target[1] - base[1]), base[3] + target[3]
    return apart - halves * 17 // 12 - TOUCH, apart - halves + TOUCH


def measure_shot(base: Box, target: Box, arc: int, unlimited: bool) -> Event:
    """Return the call on a shot, with the measurement behind it."""
    distance = gap(base, target)
    band = range_band(distance, unlimited)
    if not band:
        return events.OUT_OF_RANGE, max(1, to_mm(distance - 3 * BAND))
    outside = arc_gap(base, target, arc)
    if outside >= TOUCH:
        return events.OUT_OF_ARC, max(1, to_mm(outside))
    # 50.3 mm is range 2, so it must not be rounded to 50.
    return events.IN_RANGE, band, max(to_mm(distance), (band - 1) * 50 + (band > 1))


def explain_shot(base: Box, target: Box, arc: int, unlimited: bool) -> str:
    """Put the result of `measure_shot` into words."""
    return in_words(measure_shot(base, target, arc, unlimited))
