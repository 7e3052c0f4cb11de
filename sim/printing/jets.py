"""The Jets kit: rules, templates, bases and the roster's cards."""

import math

from engine.jets.fighters import Fighter
from engine.jets.settings import MAX_SQUAD
from engine.setup import Setup
from sim.printing import art, fighters, rules_sheet, wording
from sim.printing.kit import Kit, Piece
from sim.printing.maneuvers import STEP, along, outline, trace
from sim.printing.pen import (
    BLUE,
    CUT,
    GREY,
    GUIDE,
    INK,
    PLAYER_COLOURS,
    RED,
    Pen,
    Style,
    solid,
    tint,
    toward,
)

TEMPLATE_WIDTH = 20  # only the centre line matters to the rules
_SPEEDS = (3, 2, 1)
_NESTING = TEMPLATE_WIDTH + 2
_GAUGE_RADIUS = 40


def build(setup: Setup, roster: list[Fighter], paper: str) -> Kit:
    kit = Kit("Jets", BLUE, paper)
    rules_sheet.add(kit, wording.jets(setup), lambda pen: _draw_example(pen, setup))
    if setup["turns"] == "curved":
        turns = [_turn_templates(45), _turn_templates(90)]
        note = "A turn serves both ways: start from the end that names your maneuver."
    else:
        turns = [_swing_gauge()]
        note = "To turn, set the gauge against the front edge and lay the template along its line."
    kit.add_section(
        "Templates",
        f"Cut on the thin black lines. {note}",
        [*turns, *map(_straight_template, _SPEEDS), _range_ruler(setup["range"] == "unlimited")],
    )
    kit.add_section(
        "Bases",
        f"{setup['base']} mm square, with a {setup['arc']}° arc of fire. "
        "Templates meet the marks on the front and rear edges.",
        [_base(setup, player, n) for player in range(setup["players"]) for n in range(MAX_SQUAD)],
    )
    kit.add_section(
        "Fighter cards",
        "An arrow has one segment for each speed. Cross off hit points in pencil.",
        [fighters.card(fighter) for fighter in roster],
    )
    if setup["dials"] == "physical":
        kit.add_section(
            "Dials",
            "Slide a paper clip over your maneuver, and hide the dial under its card.",
            [fighters.dial(fighter) for fighter in roster],
        )
    return kit


def _draw_template(pen: Pen, turn: int, speed: int) -> None:
    """From the origin, heading up. Taken from its far end, a right turn is a left one."""
    length, half = speed * STEP, TEMPLATE_WIDTH / 2
    colour = PLAYER_COLOURS[speed - 1]
    for side in (-1, 1):
        pen.line(trace(turn, length, side * (half - 1.5)), Style(tint(colour, 0.45), 0.6))
    pen.line(trace(turn, length, 0, 15 / length, 1 - 15 / length), GUIDE)
    for step in range(1, speed):
        across = [along(turn, length, step / speed, side * (half - 1.5)) for side in (-1, 1)]
        pen.line(across, Style(colour, 0.3))
    names = (f"R{turn}-{speed}", f"L{turn}-{speed}") if turn else (f"F{speed}",) * 2
    for end, name in enumerate(names):
        with pen.at(*along(turn, length, end), end * (turn + 180)):
            pen.line([(0, 0), (0, 3)], Style(colour, 0.35))
            art.arrowhead(pen, (0, 5), 0, 2.6, colour)
        share = abs(end - 9.5 / length)
        with pen.at(*along(turn, length, share), turn * share + end * 180):
            pen.text(0, 0, name, 11, colour, bold=True, room=14)
    pen.shape(outline(turn, length, TEMPLATE_WIDTH), CUT)


def _straight_template(speed: int) -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(0, TEMPLATE_WIDTH / 2, 90):
            _draw_template(pen, 0, speed)

    return Piece(speed * STEP, TEMPLATE_WIDTH, draw)


def _turn_templates(turn: int) -> Piece:
    """All three speeds, each tucked inside the next."""
    starts = {speed: TEMPLATE_WIDTH / 2 + at * _NESTING for at, speed in enumerate(_SPEEDS)}
    points = [
        (start + x, y)
        for speed, start in starts.items()
        for x, y in outline(turn, speed * STEP, TEMPLATE_WIDTH)
    ]

    def draw(pen: Pen) -> None:
        for speed, start in starts.items():
            with pen.at(start, 0):
                _draw_template(pen, turn, speed)

    return Piece(max(x for x, _ in points), max(y for _, y in points), draw)


def _swing_gauge() -> Piece:
    radius = _GAUGE_RADIUS

    def draw(pen: Pen) -> None:
        with pen.at(radius, 0):
            for name, turn in (("L90", -90), ("L45", -45), ("F", 0), ("R45", 45), ("R90", 90)):
                pen.line([(0, 0), toward(turn, radius)], Style(BLUE, 0.35))
                label = toward(turn + (8 if turn <= 0 else -8), radius - 8)
                pen.text(*label, name, 8, BLUE, bold=True)
            pen.shape([toward(angle, radius) for angle in range(-90, 91)], CUT)

    return Piece(2 * radius, radius, draw)


def _range_ruler(unlimited: bool) -> Piece:
    height = 14
    bands = (
        ("Range 1", "one more attack die"),
        ("Range 2", "no extra dice"),
        ("Range 3 and beyond" if unlimited else "Range 3", "one more defence die"),
    )

    def draw(pen: Pen) -> None:
        for band, (name, effect) in enumerate(bands):
            left = band * STEP
            if band:
                pen.line([(left, 0), (left, height)], Style(RED, 0.3))
            pen.text(left + STEP / 2, 9.3, name, 10, RED, bold=True)
            pen.text(left + STEP / 2, 4.3, effect, 7.5, GREY)
        pen.box(0, 0, len(bands) * STEP, height, CUT)

    return Piece(len(bands) * STEP, height, draw)


def _base(setup: Setup, player: int, number: int) -> Piece:
    side = setup["base"]

    def draw(pen: Pen) -> None:
        with pen.at(side / 2, side / 2):
            _draw_base(pen, side, setup["arc"], player, f"{chr(ord('A') + player)}{number + 1}")

    return Piece(side, side, draw)


def _draw_base(pen: Pen, side: float, arc: int, player: int, name: str) -> None:
    half, colour = side / 2, PLAYER_COLOURS[player]
    angle = math.radians(arc / 2)
    x, y = toward(arc / 2, half / max(math.sin(angle), math.cos(angle)))
    wedge = [(0, 0), (x, y), (x, half), (-x, half), (-x, y)]
    pen.shape(wedge, solid(tint(colour, 0.07)))
    pen.line([(-x, y), (0, 0), (x, y)], Style(colour, 0.3))
    with pen.at(0, -0.03 * side):
        art.jet(pen, 0.6 * side, colour)
    for end in (-1, 1):
        pen.line([(0, end * half), (0, end * half * 0.84)], Style(INK, 0.35))
    pen.text(-0.45 * side, -0.39 * side, name, 0.32 * side, colour, bold=True, align=0)
    pen.box(-half, -half, side, side, CUT)


def _draw_example(pen: Pen, setup: Setup) -> None:
    """A move of R45-2, across the page."""
    side, turn, length = setup["base"], 45, 2 * STEP
    curved = setup["turns"] == "curved"
    end = along(turn, length, 1) if curved else toward(turn, length)
    x, y = toward(turn, side / 2, (end[0], end[1] + side / 2))
    scale = min(64 / math.hypot(x, y), 19 / side)
    level = 90 - math.degrees(math.atan2(x, y))  # both bases at one height
    with pen.at(45 - scale * math.hypot(x, y) / 2, 20, level, scale):
        _draw_base(pen, side, setup["arc"], 0, "A1")
        with pen.at(0, side / 2, 0 if curved else turn):
            _draw_template(pen, turn if curved else 0, 2)
        with pen.at(x, y, turn):
            _draw_base(pen, side, setup["arc"], 0, "A1")
    pen.text(45, 2, "R45-2: from the front edge to the new rear edge", 7, GREY)
