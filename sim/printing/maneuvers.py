"""The line that a Jets maneuver follows, for its template and for its arrow on a dial."""

import math

from reportlab.lib.colors import Color

from engine.geometry import MM
from engine.jets.fighters import speed_of, turn_of
from engine.jets.flight import BAND
from sim.printing import art
from sim.printing.pen import Pen, Point, Style, toward

STEP = BAND // MM  # one speed, and one band of range


def along(turn: int, length: float, share: float, aside: float = 0) -> Point:
    """The point `share` of the way along an even turn of this length, and `aside` to its right."""
    centre = (0.0, share * length)
    if turn:
        radius, angle = length / math.radians(turn), math.radians(turn * share)
        centre = radius * (1 - math.cos(angle)), radius * math.sin(angle)
    return toward(turn * share + 90, aside, centre)


def trace(
    turn: int, length: float, aside: float = 0, first: float = 0, last: float = 1
) -> list[Point]:
    """Points along a turn, at most a degree apart."""
    steps = max(1, abs(turn))
    return [
        along(turn, length, first + (last - first) * n / steps, aside) for n in range(steps + 1)
    ]


def outline(turn: int, length: float, width: float) -> list[Point]:
    return trace(turn, length, -width / 2) + trace(turn, length, width / 2)[::-1]


def arrow(pen: Pen, maneuver: int, length: float, colour: Color) -> None:
    """An arrow about the origin, with one segment for each speed."""
    turn, speed = turn_of(maneuver), speed_of(maneuver)
    head, gap = length * 0.28, 0.09
    shaft = length - head
    end = along(turn, shaft, 1)
    tip = toward(turn, head, end)
    with pen.at(-tip[0] / 2, -tip[1] / 2):
        for segment in range(speed):
            first = segment / speed * (1 + gap)
            last = (segment + 1) / speed * (1 + gap) - gap
            pen.line(trace(turn, shaft, 0, first, last), Style(colour, length * 0.1))
        art.arrowhead(pen, tip, turn, head * 1.03, colour)
