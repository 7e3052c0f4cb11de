"""The line that a Jets maneuver follows, for its template and for its arrow on a dial."""

import math

from reportlab.lib.colors import Color

from engine.geometry import MM
from engine.jets.fighters import REVERSALS, speed_of, turn_of
from engine.jets.flight import BAND
from sim.printing import art
from sim.printing.pen import Pen, Point, Style, toward

STEP = BAND // MM  # one speed, and one band of range
TEMPLATE_WIDTH = 20  # only the centre line matters to the rules
_ARROW_GRAIN = 12


def along(turn: int, length: float, share: float, aside: float = 0) -> Point:
    """Return the point `share` of the way along an even turn, and `aside` to its right."""
    centre = (0.0, share * length)
    if turn:
        radius, angle = length / math.radians(turn), math.radians(turn * share)
        centre = radius * (1 - math.cos(angle)), radius * math.sin(angle)
    return toward(turn * share + 90, aside, centre)


def trace(
    turn: int, length: float, aside: float = 0, first: float = 0, last: float = 1, grain: int = 1
) -> list[Point]:
    """Return points along a turn, at most `grain` degrees apart."""
    steps = max(1, math.ceil(abs(turn) * (last - first) / grain))
    return [
        along(turn, length, first + (last - first) * n / steps, aside) for n in range(steps + 1)
    ]


def outline(turn: int, length: float, width: float) -> list[Point]:
    return trace(turn, length, -width / 2) + trace(turn, length, width / 2)[::-1]


def arrow(pen: Pen, maneuver: int, length: float, colour: Color) -> None:
    """Draw an arrow about the origin, with one segment for each speed."""
    turn, speed = turn_of(maneuver), speed_of(maneuver)
    head, gap, style = length * 0.28, 0.09, Style(colour, length * 0.1)
    shaft, reverses = length - head, maneuver in REVERSALS
    bend = 0 if reverses else turn
    end = along(bend, shaft, 1)
    tip = toward(turn, head, end)
    hook = math.pi * length * 0.19  # a reversal turns back only at its end
    if reverses:
        tip = along(turn, hook, 1)[0], shaft - head
    with pen.at(-tip[0] / 2, -(length * 0.95 if reverses else tip[1]) / 2):
        for segment in range(speed):
            first = segment / speed * (1 + gap)
            last = (segment + 1) / speed * (1 + gap) - gap
            pen.line(trace(bend, shaft, 0, first, last, _ARROW_GRAIN), style)
        if reverses:
            pen.line([(x, y + shaft) for x, y in trace(turn, hook, grain=_ARROW_GRAIN)], style)
        art.arrowhead(pen, tip, turn, head * 1.03, colour)
