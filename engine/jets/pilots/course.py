"""Which maneuvers leave a fighter a way to stay on the table, and off any peaks."""

# build: joins engine.jets.ace

from __future__ import annotations

from engine.geometry import MM, TOUCH, rotate
from engine.jets.flight import fly

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.geometry import Pose
    from engine.jets.rules import State

    # A maneuver's step in x is at [maneuver], and its step in y at [~maneuver].
    Steps = list[int]

MARGIN = 15  # an index in Steps that no maneuver has: the centre's least distance from an edge
_KEPT_HEADINGS = 12
_cached_steps: dict[tuple[int, bool, int, int], Steps] = {}


def steps(view: State, heading: int) -> Generator[None, None, Steps]:
    """Return each maneuver's step from this heading, and the base's margin. Results are cached."""
    half, curved = view.half_base, view.curved
    count = 21 if view.advanced else 16  # with the reversals, or without
    found = _cached_steps.get((half, curved, count, heading))
    if not found:
        if heading:
            north = yield from steps(view, 0)
            yield
            ends = [rotate(north[at], north[~at], heading) for at in range(count)]
        else:
            ends = []
            for at in range(count):
                yield
                flown = at if at < MARGIN else 6 + at % 3  # a reversal goes straight on
                ends.append(fly((0, 0, 0), flown, half, curved)[:2])
        if len(_cached_steps) > _KEPT_HEADINGS:
            _cached_steps.clear()
        found = [x for x, _ in ends] + [y for _, y in reversed(ends)]
        found[MARGIN] = max(map(abs, rotate(half, half, heading))) - TOUCH
        _cached_steps[half, curved, count, heading] = found
        yield
    return found


# build: overlay engine.jets.dialling
def chart(view: State, piece: int, pose: Pose) -> Generator[None, None, Course]:
    """Return the Course of a piece that stands at this pose."""
    facings = []
    for heading in range(pose[2] % 45, 360, 45):
        facings.append((yield from steps(view, heading)))
    return Course(view, piece, pose, facings)


class Course:
    """Where one fighter can fly. It only ever has eight headings, 45 degrees apart: its facings.

    A maneuver turns it by `maneuver // 3 - 2` facings, and `& 7` wraps the sum round.
    """

    def __init__(self, view: State, piece: int, pose: Pose, facings: list[Steps]) -> None:
        self.pose, self.facings = pose, facings
        self.width, self.depth = view.width, view.depth
        self.peaks: list[tuple[int, int, int]] = []  # to keep off: x, y and half a side, in mm
        self.dial = dial = list(view.fighters[piece].dial)
        self.tightest: list[int] = []  # the slowest maneuver of each turn, the sharpest turn first
        for slowest in (18, 12, 0, 9, 3, 6):
            self.tightest += [on for on in (slowest, slowest + 1, slowest + 2) if on in dial][:1]

    def end(self, maneuver: int) -> Pose:
        x, y, heading = self.pose
        step = self.facings[heading // 45]
        turn = maneuver // 3 * 45 - 90
        return x + step[maneuver], y + step[~maneuver], (heading + turn) % 360

    def is_clear(self, x: int, y: int, margin: int) -> bool:
        """Return whether a place is further than this from every edge and peak."""
        if not (margin < x < self.width - margin and margin < y < self.depth - margin):
            return False
        x, y, margin = x // MM, y // MM, margin // MM + 2  # for what is rounded away
        for peak_x, peak_y, half in self.peaks:
            if abs(x - peak_x) < half + margin and abs(y - peak_y) < half + margin:
                return False
        return True

    def lasts(self, x: int, y: int, facing: int, most: int) -> int:
        """Count how many moves in a row, this one included and up to `most`, can end clear."""
        step = self.facings[facing]
        if not self.is_clear(x, y, step[MARGIN]):
            return 0
        longest = 0
        for move in self.tightest:
            if longest == most - 1:
                break
            turned = facing + move // 3 - 2 & 7
            moves = self.lasts(x + step[move], y + step[~move], turned, most - 1)
            if moves > longest:
                longest = moves
        return longest + 1

    def can_circle(self, start_x: int, start_y: int, heading: int) -> bool:
        """Return whether one turn, flown again and again from here, stays on the table."""
        facings, width, depth, start = self.facings, self.width, self.depth, heading // 45
        for move in self.tightest:
            x, y, facing, turn = start_x, start_y, start, move // 3 - 2
            while turn:
                step = facings[facing]
                margin = step[MARGIN]
                if not (margin < x < width - margin and margin < y < depth - margin):
                    break
                x, y, facing = x + step[move], y + step[~move], facing + turn & 7
                if facing == start:
                    return True
        return False
