"""A fighter's card, and its dial for those who keep their maneuvers on paper."""

import textwrap

from engine.jets.fighters import MANEUVERS, Fighter, speed_of, turn_of
from sim.printing import art
from sim.printing.kit import Piece
from sim.printing.maneuvers import arrow
from sim.printing.pen import BLUE, CUT, FAINT, GREEN, GREY, INK, PALE, RED, Pen, Style, solid

_WIDTH, _HEIGHT, _MARGIN = 61, 69, 4
_CELL = 10
_DIAL_RADIUS = 30.5
_NAME_LETTERS = 18  # to a line


def card(fighter: Fighter) -> Piece:
    def draw(pen: Pen) -> None:
        pen.box(0, 0, _WIDTH, _HEIGHT, CUT, corner=3)
        with pen.at(_WIDTH - 8.5, _HEIGHT - 8, 45):
            art.jet(pen, 11, BLUE)
        _draw_name(pen, fighter.name, _MARGIN, _HEIGHT - 7.5, room=41, align=0)
        with pen.at(_MARGIN, 50.5):
            _draw_stats(pen, fighter)
        for point in range(fighter.hp):
            pen.box(_MARGIN + point * 3.56, 40, 3, 3, Style(GREEN), corner=0.5)
        with pen.at(_MARGIN + 3, 7):
            _draw_maneuvers(pen, fighter.dial)

    return Piece(_WIDTH, _HEIGHT, draw)


def dial(fighter: Fighter) -> Piece:
    radius, slot = _DIAL_RADIUS, 360 / len(fighter.dial)

    def draw(pen: Pen) -> None:
        pen.circle(radius, radius, radius, CUT)
        pen.circle(radius, radius, 15, FAINT)
        _draw_name(pen, fighter.name, radius, radius, room=25, align=0.5)
        for number, maneuver in enumerate(fighter.dial):
            with pen.at(radius, radius, number * slot):
                pen.text(0, 18, MANEUVERS[maneuver], 6, room=6.4)
                with pen.at(0, 25):
                    arrow(pen, maneuver, 7.5, INK)
            with pen.at(radius, radius, (number + 0.5) * slot):
                pen.line([(0, 15), (0, radius)], FAINT)

    return Piece(2 * radius, 2 * radius, draw)


def _draw_name(pen: Pen, name: str, x: float, y: float, room: float, align: float) -> None:
    lines = textwrap.wrap(name, max(_NAME_LETTERS, len(name) * 2 // 5))
    size = min(13, 9 if len(lines) == 2 else 21 / len(lines))
    for number, line in enumerate(lines):
        rise = ((len(lines) - 1) / 2 - number) * size * 0.43
        pen.text(x, y + rise, line, size, bold=True, align=align, room=room)


def _draw_stats(pen: Pen, fighter: Fighter) -> None:
    stats = (
        ("HP", fighter.hp, GREEN),
        ("ATK", fighter.attack, RED),
        ("DEF", fighter.defence, BLUE),
    )
    for number, (name, value, colour) in enumerate(stats):
        left = number * 18.2
        pen.box(left, -5, 16.6, 9, Style(colour, 0.3), corner=2)
        pen.text(left + 1.6, -0.5, name, 7, colour, align=0)
        pen.text(left + 15, -0.5, str(value), 14, colour, bold=True, align=1, room=8)


def _draw_maneuvers(pen: Pen, dial: bytes) -> None:
    """Turns run across, and speeds up."""
    for maneuver, name in enumerate(MANEUVERS):
        column, row = turn_of(maneuver) // 45 + 2, speed_of(maneuver) - 1
        x, y = (column + 0.5) * _CELL, (row + 0.5) * _CELL
        pen.box(x - _CELL / 2, y - _CELL / 2, _CELL, _CELL, FAINT)
        if maneuver in dial:
            with pen.at(x, y):
                arrow(pen, maneuver, 8, INK)
        else:
            pen.circle(x, y, 0.4, solid(PALE))
        if not row:
            pen.text(x, -2.7, name[:-1].rstrip("-"), 6.5, GREY)
        if not column:
            pen.text(-2.2, y, name[-1], 6.5, GREY)
