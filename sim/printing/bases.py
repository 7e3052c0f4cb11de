"""The bases of Jets: a fighter's, a target's, and a spare one to write on."""

import math

from engine.jets.fighters import Fighter
from sim.printing import art
from sim.printing.fighters import Flown, stats_of
from sim.printing.kit import Piece
from sim.printing.maneuvers import TEMPLATE_WIDTH
from sim.printing.pen import CUT, FAINT, GREY, GUIDE, INK, Pen, Style, solid, tint, toward

# The tab, in shares of the side. It is cut from within the square, so that it adds nothing to it.
_TAB_FOLD, _TAB_TOP, _TAB_BOTTOM = 0.27, -0.03, -0.23


def base(side: int, arc: int, flown: Flown) -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(side / 2, side / 2):
            draw_base(pen, side, arc, flown)

    return Piece(side, side, draw)


def draw_base(pen: Pen, side: float, arc: int, flown: Flown) -> None:
    """Draw a base about the origin, nose up."""
    half, colour, fighter = side / 2, flown.colour, flown.fighter
    if fighter and not fighter.dial:
        with pen.at(0, 0.17 * side):
            art.target(pen, 0.5 * side, colour, fighter.name)
    else:
        _draw_arc(pen, half, arc, flown)
        with pen.at(0, 0.1 * side):
            art.jet(pen, 0.5 * side, colour)
        _draw_guides(pen, half)
    pen.text(-0.45 * side, -0.13 * side, flown.name, 0.36 * side, colour, bold=True, align=0)
    _draw_name_and_stats(pen, side, fighter)
    _draw_tab(pen, side)
    pen.box(-half, -half, side, side, CUT)


def _draw_arc(pen: Pen, half: float, arc: int, flown: Flown) -> None:
    angle = math.radians(arc / 2)
    x, y = toward(arc / 2, half / max(math.sin(angle), math.cos(angle)))
    pen.shape([(0, 0), (x, y), (x, half), (-x, half), (-x, y)], solid(tint(flown.colour, 0.07)))
    pen.line([(-x, y), (0, 0), (x, y)], Style(flown.colour, 0.3))


def _draw_guides(pen: Pen, half: float) -> None:
    """Mark a template's centre line and its two sides, on the front and rear edges."""
    depth, inner = half * 0.1, min(TEMPLATE_WIDTH / 2, half - 1.2)
    for end in (-1, 1):
        edge = end * half
        pen.line([(0, edge), (0, edge - end * depth)], Style(INK, 0.35))
        for side in (-1, 1):
            stop = [(side * inner, edge - end * depth), (side * (inner + 1.2), edge)]
            pen.shape([(side * inner, edge), *stop], solid(INK))


def _draw_name_and_stats(pen: Pen, side: float, fighter: Fighter | None) -> None:
    if fighter:
        name = fighter.name if len(fighter.name) <= 24 else fighter.name[:22] + "..."
        pen.text(0, -0.29 * side, name, 0.23 * side, bold=True, room=0.9 * side)
    else:
        pen.line([(-0.4 * side, -0.32 * side), (0.4 * side, -0.32 * side)], FAINT)
    stats = stats_of(fighter)
    for number, (label, value, colour) in enumerate(stats):
        x, y = (number - (len(stats) - 1) / 2) * 0.31 * side + 0.02 * side, -0.395 * side
        pen.text(x, y, label, 0.14 * side, colour, align=1)
        pen.text(x + 0.015 * side, y, value, 0.22 * side, colour, bold=True, align=0)


def _draw_tab(pen: Pen, side: float) -> None:
    fold, top, bottom = _TAB_FOLD * side, _TAB_TOP * side, _TAB_BOTTOM * side
    pen.line([(fold, top), (fold, bottom)], GUIDE)
    for y in (top, bottom):
        pen.line([(fold, y), (side / 2, y)], CUT)
    pen.text((fold + side / 2) / 2, (top + bottom) / 2, "lift", 0.16 * side, GREY)
