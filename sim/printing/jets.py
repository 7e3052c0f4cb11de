"""The Jets kit: rules, templates and dice, and the pieces of a match or a mission."""

import math
from collections.abc import Sequence

from engine.jets.arms import WEAPONS
from engine.jets.fighters import REVERSALS, Fighter
from engine.jets.phases import CLOUD, PEAK
from engine.jets.settings import MAX_SQUAD
from engine.setup import Setup
from readers.missions import Mission
from sim.inputs.missions import LETTERS
from sim.printing import art, dice, fighters, mission_sheet, rules_sheet, scenery, wording
from sim.printing.bases import base, draw_base
from sim.printing.fighters import Flown, pieces_of
from sim.printing.kit import Kit, Piece
from sim.printing.maneuvers import STEP, TEMPLATE_WIDTH, along, outline, trace
from sim.printing.pen import (
    BLUE,
    BROWN,
    CUT,
    GREY,
    GUIDE,
    INK,
    PLAYER_COLOURS,
    RED,
    Pen,
    Style,
    tint,
    toward,
)

_SPEEDS = (3, 2, 1)
_NESTING = TEMPLATE_WIDTH + 2
_GAUGE_RADIUS = 40
_DICE = 4  # for each player


def build(setup: Setup, roster: list[Fighter], paper: str, missions: Sequence[Mission] = ()) -> Kit:
    """Build a kit for this match, with cards for the rest of the roster, and these missions."""
    kit = Kit("Jets", BLUE, paper)
    rules_sheet.add(kit, wording.jets(setup), lambda pen: _draw_example(pen, setup))
    if setup.is_advanced():
        rules_sheet.add(kit, wording.advanced_jets(), _draw_scenery)
    _add_templates(kit, setup)
    _add_squads(kit, setup, has_spares=bool(roster))
    kit.add_section(
        "Dice",
        "Fold on the dashed lines, and glue the grey flaps inside. A shaded face hits or blocks. "
        "Any ordinary dice will do instead.",
        [dice.die(colour) for colour in PLAYER_COLOURS[: setup["players"]] for _ in range(_DICE)],
    )
    _add_reserves(kit, setup, roster)
    _add_scenery(kit, setup, [mission.setup for mission in missions])
    for mission in missions:
        mission_sheet.add(kit, mission, has_pieces=mission.setup is setup)
    return kit


def _add_templates(kit: Kit, setup: Setup) -> None:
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


def _add_squads(kit: Kit, setup: Setup, has_spares: bool) -> None:
    pieces = pieces_of(setup)
    spares = [
        Flown(None, f"{letter}{rank + 1}")
        for letter, squad in zip(LETTERS, setup.squads, strict=False)
        for rank in range(len(squad), MAX_SQUAD * has_spares)
    ]
    kit.add_section(
        "Bases",
        f"{setup['base']} mm square, with a {setup['arc']}° arc of fire. A template lies between "
        "the black guides at the front or rear. Snip both sides of the tab, and fold it up to "
        "lift the base by." + " The blank ones are for other fighters." * bool(spares),
        [base(setup["base"], setup["arc"], one) for one in [own for own, _ in pieces] + spares],
    )
    flying = [(flown, fighter) for flown, fighter in pieces if fighter.dial]
    _add_cards(kit, "Fighter cards", flying, setup)
    _add_dials(kit, "Dials", flying)


def _add_reserves(kit: Kit, setup: Setup, roster: list[Fighter]) -> None:
    names = {fighter.name for squad in setup.squads for fighter in squad}
    rest = [fighter for fighter in roster if fighter.name not in names]
    if not setup.is_advanced():  # one with only reversals cannot fly by the basic rules
        rest = [fighter.basic() for fighter in rest if fighter.dial[0] not in REVERSALS]
    reserves = [(Flown(fighter), fighter) for fighter in rest]
    _add_cards(kit, "The rest of the roster", reserves, setup)
    if setup["dials"] == "physical":
        _add_dials(kit, "Their dials", reserves)


def _add_cards(kit: Kit, title: str, pieces: list[tuple[Flown, Fighter]], setup: Setup) -> None:
    kit.add_section(
        title,
        "An arrow has one segment for each speed. Cross off hit points in pencil.",
        [fighters.card(fighter, flown, setup.is_advanced()) for flown, fighter in pieces],
    )
    kit.add_section(
        "Ammunition",
        "Keep these on the fighter's card, and give one up for each shot.",
        [
            mark
            for flown, fighter in pieces
            if WEAPONS[fighter.weapon].shots > 0
            for mark in scenery.ammunition(flown, fighter.weapon)
        ],
    )


def _add_dials(kit: Kit, title: str, pieces: list[tuple[Flown, Fighter]]) -> None:
    kit.add_section(
        title,
        "Lay each lid on its disc, and join them with a split pin through the centre. Turn the "
        "window to your maneuver, and put the dial face down. You need these only with Dials set "
        "to physical, or with no handheld.",
        [disc for flown, fighter in pieces for disc in fighters.dial(fighter, flown)],
    )


def _add_scenery(kit: Kit, own: Setup, setups: list[Setup]) -> None:
    """Add the targets and terrain that these missions need, beyond the kit's own bases."""
    targets = {
        (flown.name, target.name, target.hp, target.defence): flown
        for setup in setups
        for flown, target in pieces_of(setup)
        if setup is not own and not target.dial
    }
    kit.add_section(
        "Targets",
        "Each mission's sheet says which it uses.",
        [base(own["base"], own["arc"], targets[key]) for key in sorted(targets)],
    )
    kit.add_section(
        "Clouds and peaks",
        "Lay them square to the table. The whole square counts, whatever is drawn on it.",
        scenery.terrain_for(setups),
        any_order=True,
    )


def _draw_template(pen: Pen, turn: int, speed: int) -> None:
    """Draw a template from the origin, heading up. From its far end, it turns the other way."""
    length, half = speed * STEP, TEMPLATE_WIDTH / 2
    colour = (GREY, BROWN, INK)[speed - 1]  # none is a seat's, as all share the templates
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
    """Return a turn's templates for all three speeds, each tucked inside the next."""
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


def _draw_example(pen: Pen, setup: Setup) -> None:
    """Draw a move of R45-2, across the page."""
    side, turn, length = setup["base"], 45, 2 * STEP
    curved = setup["turns"] == "curved"
    end = along(turn, length, 1) if curved else toward(turn, length)
    x, y = toward(turn, side / 2, (end[0], end[1] + side / 2))
    scale = min(64 / math.hypot(x, y), 19 / side)
    level = 90 - math.degrees(math.atan2(x, y))  # both bases at one height
    with pen.at(45 - scale * math.hypot(x, y) / 2, 20, level, scale):
        draw_base(pen, side, setup["arc"], pieces_of(setup)[0][0])
        with pen.at(0, side / 2, 0 if curved else turn):
            _draw_template(pen, turn if curved else 0, 2)
        with pen.at(x, y, turn):
            draw_base(pen, side, setup["arc"], pieces_of(setup)[0][0])
    pen.text(45, 2, "R45-2: from the front edge to the new rear edge", 7, GREY)


def _draw_scenery(pen: Pen) -> None:
    for x, kind in ((20, CLOUD), (70, PEAK)):
        with pen.at(x, 19):
            scenery.draw_terrain(pen, kind, 26)
    with pen.at(45, 19):
        art.balloon(pen, 18, RED)
