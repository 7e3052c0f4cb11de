"""The Biplanes kit: rules, templates, plates, barrels and a protractor."""

import math

from engine.biplanes.rules import BARRELS
from engine.setup import Setup
from sim.printing import art, rules_sheet, wording
from sim.printing.kit import Kit, Piece
from sim.printing.pen import (
    CUT,
    FAINT,
    GREEN,
    GREY,
    GUIDE,
    INK,
    PLAYER_COLOURS,
    Pen,
    Style,
    toward,
)

_COUNTER = 13
_SCALE_WIDTH = 17  # of the protractor's rim, outside the plate


def build(setup: Setup, paper: str) -> Kit:
    kit = Kit("Biplanes", GREEN, paper)
    rules_sheet.add(kit, wording.biplanes(setup), lambda pen: _draw_example(pen, setup))
    side, players = setup["base"], range(setup["players"])
    length, width = setup["template length"], setup["template width"]
    kit.add_section(
        "Templates and protractor",
        f"Cut on the thin black lines. One {length} × {width} mm template is a move; two end to "
        "end are the reach of the guns. Cut out the protractor's window, and drop it over a plate "
        "to read the template's angle. For a barrel roll, move the plate's front mark from the "
        "gauge's start to one of its far corners.",
        [_template(length, width), _template(length, width), _protractor(side), _gauge(length)],
    )
    kit.add_section(
        "Plates",
        f"{side} mm square. Templates meet the marks on the front and rear edges.",
        [_plate(side, player) for player in players],
    )
    kit.add_section(
        "Barrels",
        f"{BARRELS} for each plane. Give one up for every hit.",
        [_barrels(player) for player in players],
    )
    return kit


def _draw_template(pen: Pen, length: float, width: float) -> None:
    """Draw a template from the origin, heading up, with a mark at each quarter."""
    half = width / 2
    pen.line([(0, 0), (0, length)], GUIDE)
    for quarter in (1, 2, 3):
        for side in (-1, 1):
            y, inner = length * quarter / 4, 0 if quarter == 2 else half * 0.55
            pen.line([(side * half, y), (side * inner, y)], Style(GREEN, 0.3))
    for eighth in (1, 3, 5):
        y, reach = length * eighth / 8, min(half * 0.55, length / 16)
        chevron = [(-reach, y - reach / 2), (0, y + reach / 2), (reach, y - reach / 2)]
        pen.line(chevron, Style(GREEN, 0.5))
    with pen.at(0, length * 7 / 8):
        art.biplane(pen, min(width * 0.7, length / 6), GREEN)
    for end, inward in ((0, 2), (length, -2)):
        pen.line([(0, end), (0, end + inward)], Style(INK, 0.35))
    pen.box(-half, 0, width, length, CUT)


def _template(length: int, width: int) -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(width / 2, 0):
            _draw_template(pen, length, width)

    return Piece(width, length, draw)


def _gauge(length: int) -> Piece:
    """Return the gauge for a barrel roll: half a template ahead, and a quarter aside."""
    ahead, aside = length / 2, length / 4

    def draw(pen: Pen) -> None:
        with pen.at(aside, 0):
            for side in (-1, 1):
                heading = side * math.degrees(math.atan2(aside, ahead))
                tip = toward(heading, math.hypot(aside, ahead) - 1)
                pen.line([(0, 0), toward(heading, -2, tip)], Style(GREEN, 0.35))
                art.arrowhead(pen, tip, heading, 3, GREEN)
            pen.text(0, ahead * 0.82, "Barrel roll", 10, GREEN, bold=True, room=aside * 1.2)
            pen.text(aside * 0.14, 2, "start", 6.5, GREY, align=0)
            pen.box(-aside, 0, 2 * aside, ahead, CUT)

    return Piece(2 * aside, ahead, draw)


def _protractor(side: int) -> Piece:
    """Return a disc about the middle of a plate's front edge, with a window for the plate."""
    radius = max(40, math.hypot(side, side / 2) + _SCALE_WIDTH - 4)

    def draw(pen: Pen) -> None:
        with pen.at(radius, radius):
            for angle in range(-179, 181):
                reach = 1.6 if angle % 5 else 3 if angle % 15 else 4.5
                tick = [toward(angle, radius), toward(angle, radius - reach)]
                pen.line(tick, Style(GREY, 0.1) if angle % 5 else Style(GREEN, 0.25))
                if angle % 15 == 0:
                    if abs(angle) <= 90:
                        pen.line([toward(angle, 3), toward(angle, radius - 10)], FAINT)
                    with pen.at(*toward(angle, radius - 7), angle):
                        pen.text(0, 0, str(angle), 6.5, bold=angle % 45 == 0)
            for name, sign in (("left −", -1), ("right +", 1)):
                pen.text(sign * (side / 2 + 2), -3, name, 7, GREEN, align=(1 - sign) / 2)
            pen.line([(0, 0), (0, 3)], Style(INK, 0.35))
            pen.text(0, -side / 2, "cut out", 7, GREY)
            pen.box(-side / 2, -side, side, side, CUT)
            pen.circle(0, 0, radius, CUT)

    return Piece(2 * radius, 2 * radius, draw)


def _draw_plate(pen: Pen, side: float, player: int) -> None:
    half, colour = side / 2, PLAYER_COLOURS[player]
    art.biplane(pen, 0.68 * side, colour)
    art.arrowhead(pen, (0, half), 0, 0.1 * side, INK)
    pen.line([(0, -half), (0, -0.8 * half)], Style(INK, 0.35))
    pen.text(-0.35 * side, -0.35 * side, chr(ord("A") + player), 0.5 * side, colour, bold=True)
    pen.box(-half, -half, side, side, CUT)


def _plate(side: int, player: int) -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(side / 2, side / 2):
            _draw_plate(pen, side, player)

    return Piece(side, side, draw)


def _barrels(player: int) -> Piece:
    def draw(pen: Pen) -> None:
        for number in range(BARRELS):
            pen.box(number * _COUNTER, 0, _COUNTER, _COUNTER, CUT)
            with pen.at((number + 0.5) * _COUNTER, _COUNTER / 2):
                art.barrel(pen, 9, PLAYER_COLOURS[player])
                pen.text(0, 0, chr(ord("A") + player), 7, PLAYER_COLOURS[player], bold=True)

    return Piece(BARRELS * _COUNTER, _COUNTER, draw)


def _draw_example(pen: Pen, setup: Setup) -> None:
    """Draw a move of 30 degrees, across the page."""
    side, length, angle = setup["base"], setup["template length"], 30
    x, y = toward(angle, length + side / 2, (0, side / 2))
    scale = min(64 / math.hypot(x, y), 19 / max(side, setup["template width"]))
    level = 90 - math.degrees(math.atan2(x, y))  # both plates at one height
    with pen.at(45 - scale * math.hypot(x, y) / 2, 20, level, scale):
        _draw_plate(pen, side, 0)
        with pen.at(0, side / 2, angle):
            _draw_template(pen, length, setup["template width"])
            with pen.at(0, length + side / 2):
                _draw_plate(pen, side, 0)
    pen.text(45, 2, f"A move of {angle}°: from the front edge to the new rear edge", 7, GREY)
