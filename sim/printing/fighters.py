"""A fighter's card, and its dial for those who keep their maneuvers on paper."""

import textwrap
from dataclasses import dataclass

from reportlab.lib.colors import Color

from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.blurbs import describe_ability, describe_weapon
from engine.jets.fighters import MANEUVERS, REVERSALS, Fighter, maneuver_name, speed_of
from engine.jets.scenario import piece_names
from engine.setup import Setup
from sim.printing import art
from sim.printing.kit import Piece
from sim.printing.maneuvers import arrow
from sim.printing.pen import (
    BLUE,
    CUT,
    FAINT,
    GREEN,
    GREY,
    INK,
    PALE,
    PLAYER_COLOURS,
    RED,
    Pen,
    Style,
    solid,
    tint,
    toward,
)

_WIDTH, _HEIGHT, _MARGIN = 61, 69, 4
_EQUIPMENT_HEIGHT = 8.5  # for a weapon, and again for an ability
_GRID_WIDTH, _ROW = 50, 10
_DIAL_RADIUS, _HUB_RADIUS, _WIDEST_WINDOW = 30.5, 14.5, 36
_NAME_LETTERS = 18  # to a line


@dataclass(frozen=True)
class Flown:
    """A piece of a match. A roster's fighter has no `name`, and a spare base no `fighter`."""

    fighter: Fighter | None
    name: str = ""

    @property
    def colour(self) -> Color:
        return PLAYER_COLOURS[ord(self.name[0]) - ord("A")] if self.name else GREY


def pieces_of(setup: Setup) -> list[tuple[Flown, Fighter]]:
    """List the match's pieces, each with its fighter as these rules fly it."""
    fighters = [one if setup.is_advanced() else one.basic() for own in setup.squads for one in own]
    return [(Flown(one, name), one) for name, one in zip(piece_names(setup), fighters, strict=True)]


def stats_of(fighter: Fighter | None) -> list[tuple[str, str, Color]]:
    values = map(str, (fighter.hp, fighter.attack, fighter.defence)) if fighter else ("",) * 3
    stats = list(zip(("HP", "ATK", "DEF"), values, (GREEN, RED, BLUE), strict=True))
    return stats[::2] if fighter and not fighter.dial else stats


def card(fighter: Fighter, flown: Flown, advanced: bool) -> Piece:
    below = 2 * _EQUIPMENT_HEIGHT * advanced

    def draw(pen: Pen) -> None:
        pen.box(0, 0, _WIDTH, _HEIGHT + below, CUT, corner=3)
        with pen.at(0, below):
            with pen.at(_WIDTH - 8.5, _HEIGHT - 8, 45):
                art.jet(pen, 11, flown.colour)
            left = _MARGIN + 8.5 * bool(flown.name)
            pen.text(_MARGIN, _HEIGHT - 7.5, flown.name, 13, flown.colour, bold=True, align=0)
            _draw_name(pen, fighter.name, left, _HEIGHT - 7.5, room=45 - left, align=0)
            with pen.at(_MARGIN, 50.5):
                _draw_stats(pen, fighter)
            for point in range(fighter.hp):
                pen.box(_MARGIN + point * 3.56, 40, 3, 3, Style(GREEN), corner=0.5)
            with pen.at(_MARGIN + 3, 7):
                _draw_maneuvers(pen, fighter.dial, advanced)
        if advanced:
            with pen.at(_MARGIN, below - 1):
                _draw_equipment(pen, fighter)

    return Piece(_WIDTH, _HEIGHT + below, draw)


def dial(fighter: Fighter, flown: Flown) -> list[Piece]:
    """Return a disc of maneuvers, and a lid whose window shows one of them."""
    radius, slot = _DIAL_RADIUS, 360 / len(fighter.dial)
    window = min(slot, _WIDEST_WINDOW) / 2

    def draw_hub(pen: Pen) -> None:
        pen.text(0, 7, flown.name, 13, flown.colour, bold=True)
        _draw_name(pen, fighter.name, 0, -6.5, room=22, align=0.5)
        pen.circle(0, 0, 1.2, CUT)

    def draw_disc(pen: Pen) -> None:
        with pen.at(radius, radius):
            pen.circle(0, 0, radius, CUT)
            pen.circle(0, 0, _HUB_RADIUS, FAINT)
            draw_hub(pen)
            for number, maneuver in enumerate(fighter.dial):
                with pen.at(0, 0, number * slot):
                    pen.text(0, 18, maneuver_name(maneuver), 6, room=min(8, slot * 0.27))
                    with pen.at(0, 25):
                        arrow(pen, maneuver, 7.5, INK)
                with pen.at(0, 0, (number + 0.5) * slot):
                    pen.line([(0, _HUB_RADIUS), (0, radius)], FAINT)

    def draw_lid(pen: Pen) -> None:
        rim = [toward(window + (180 - window) * step / 90, radius) for step in range(181)]
        notch = [toward(-window, _HUB_RADIUS + 0.5), toward(window, _HUB_RADIUS + 0.5)]
        with pen.at(radius, radius):
            pen.shape(rim + notch, solid(tint(flown.colour, 0.07)))
            pen.shape(rim + notch, CUT)
            draw_hub(pen)
            with pen.at(0, -20.5):
                art.jet(pen, 13, flown.colour)

    return [Piece(2 * radius, 2 * radius, draw) for draw in (draw_disc, draw_lid)]


def _draw_name(pen: Pen, name: str, x: float, y: float, room: float, align: float) -> None:
    lines = textwrap.wrap(name, max(_NAME_LETTERS, len(name) * 2 // 5)) or [""]
    size = min(13, 9 if len(lines) == 2 else 21 / len(lines))
    for number, line in enumerate(lines):
        rise = ((len(lines) - 1) / 2 - number) * size * 0.43
        pen.text(x, y + rise, line, size, bold=True, align=align, room=room)


def _draw_stats(pen: Pen, fighter: Fighter) -> None:
    for number, (name, value, colour) in enumerate(stats_of(fighter)):
        left = number * 18.2
        pen.box(left, -5, 16.6, 9, Style(colour, 0.3), corner=2)
        pen.text(left + 1.6, -0.5, name, 7, colour, align=0)
        pen.text(left + 15, -0.5, value, 14, colour, bold=True, align=1, room=8)


def _draw_maneuvers(pen: Pen, dial: bytes, with_reversals: bool) -> None:
    """Draw a dial as a grid, with turns across and speeds up."""
    maneuvers = [*range(len(MANEUVERS)), *REVERSALS * with_reversals]
    width = _GRID_WIDTH / (len(maneuvers) // 3)
    for place, maneuver in enumerate(maneuvers):
        column, row, name = place // 3, speed_of(maneuver) - 1, maneuver_name(maneuver)
        x, y = (column + 0.5) * width, (row + 0.5) * _ROW
        pen.box(x - width / 2, y - _ROW / 2, width, _ROW, FAINT)
        if maneuver in dial:
            with pen.at(x, y):
                arrow(pen, maneuver, 0.8 * width, INK)
        else:
            pen.circle(x, y, 0.4, solid(PALE))
        if not row:
            pen.text(x, -2.7, name[:-1].rstrip("-"), 6.5, GREY)
        if not column:
            pen.text(-2.2, y, name[-1], 6.5, GREY)


def _draw_equipment(pen: Pen, fighter: Fighter) -> None:
    """Draw the weapon and ability downwards from the origin, with a ring for each shot."""
    room, rows = _WIDTH - 2 * _MARGIN, []
    if fighter.weapon:
        weapon = WEAPONS[fighter.weapon]
        rows.append((weapon.name, describe_weapon(fighter.weapon), RED))
        for shot in range(weapon.shots):
            pen.circle(17 + 4.2 * shot, 0, 1.6, Style(RED))
    if fighter.ability:
        rows.append((ABILITIES[fighter.ability].name, describe_ability(fighter.ability), BLUE))
    for number, (name, effect, colour) in enumerate(rows):
        y = -number * (_EQUIPMENT_HEIGHT - 0.7)
        pen.text(0, y, name.capitalize(), 8.5, colour, bold=True, align=0)
        pen.text(0, y - 3.5, effect, 7, align=0, room=room)
    if fighter.points:
        pen.text(room, 0, f"{fighter.points} points", 7, GREY, align=1)
