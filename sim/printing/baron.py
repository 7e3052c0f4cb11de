"""The Beagle and Baron kit: both sides of the card, counters, and the duel's or solo's rules."""

from collections.abc import Callable

from reportlab.lib.colors import white

from engine.card import BONE, CHANGE_SPACE, EVEN, LABELS, MUSTACHE, OWN, SIDES, Card
from engine.cubes import GOAL
from engine.setup import Setup
from sim.printing import art, rules_sheet, wording
from sim.printing.card_map import Path, SideMap
from sim.printing.kit import WIDTH, Kit
from sim.printing.pen import (
    CUT,
    GREEN,
    GREY,
    INK,
    PLAYER_COLOURS,
    RED,
    Pen,
    Style,
    blank,
    solid,
    tint,
    toward,
)

CARD_WIDTH, CARD_HEIGHT = 190, 156
_MAP_WIDTH, _MAP_HEIGHT = 140, 88
_TRACK_STEP = 12
_COUNTER = 11
_MARK_ART: dict[int, Callable[[Pen, float], None]] = {BONE: art.bone, MUSTACHE: art.mustache}
_PATH = Style(GREY, 0.5)


def build(setup: Setup, card: Card, paper: str) -> Kit:
    solo = setup.game == "solo"
    kit = Kit("Beagle and Baron" + (": solo" if solo else ""), RED, paper)
    for side in range(len(SIDES)):
        kit.new_page(f"The card: {SIDES[side]}")
        # Centred across the page, so that the two sides fall back to back.
        with kit.pen.at(WIDTH / 2, kit.height - 16 - CARD_HEIGHT / 2):
            _draw_side(kit.pen, card, side)
            if setup["card"] != OWN:
                kit.pen.text(0, CARD_HEIGHT / 2 - 16, setup["card"].title(), 10, GREY, bold=True)
            _draw_counters(kit.pen, side)
        advice = (
            "Print pages 1 and 2 on one sheet, two-sided, flipped on the long edge.",
            "Or print them apart, cut on the thin black lines, and glue them back to back.",
        )
        kit.pen.text(0, kit.height - 5, advice[side], 8, GREY, align=0)
    rules_sheet.add(kit, wording.solo(setup) if solo else wording.duel(), _draw_legend)
    return kit


def _draw_side(pen: Pen, card: Card, side: int) -> None:
    pen.box(-CARD_WIDTH / 2, -CARD_HEIGHT / 2, CARD_WIDTH, CARD_HEIGHT, CUT, corner=5)
    _draw_track(pen, side, "Beagle", BONE, 1)
    _draw_track(pen, side, "Baron", MUSTACHE, -1)
    layout = SideMap(card, side, _MAP_WIDTH, _MAP_HEIGHT)
    for path in layout.paths:
        if path.exit_to:
            _draw_exit(pen, path)
        else:
            pen.line(path.points, _PATH)
    for space, centre in layout.centres.items():
        with pen.at(*centre, scale=layout.radius / 7):
            _draw_space(pen, card.labels[space], card.names[space], space in card.starts)
    for path in layout.paths:
        if path.mark:
            with pen.at(*path.mark_at, scale=layout.radius / 7):
                _draw_mark(pen, path.mark)


def _draw_track(pen: Pen, side: int, name: str, mark: int, edge: int) -> None:
    """Draw a score track. The back's is reversed, so that a paper clip marks both sides alike."""
    colour, way = PLAYER_COLOURS[mark != BONE], -1 if side else 1
    y = edge * (CARD_HEIGHT / 2 - 6.5)
    for score in range(GOAL + 1):
        x = way * (score - GOAL / 2) * _TRACK_STEP
        fill = tint(colour) if score == GOAL else None
        pen.box(x - 4.5, y - 4, 9, 8, Style(colour, 0.3, fill), corner=2)
        pen.text(x, y, str(score), 10, colour, bold=True)
    with pen.at(-way * 79, y + 1.5):
        _MARK_ART[mark](pen, 11)
        pen.text(0, -5, name, 7, colour, bold=True)
    pen.text(way * 79, y, SIDES[side].upper(), 8, GREY, bold=True)


def _draw_space(pen: Pen, label: int, name: str, is_start: bool) -> None:
    """Draw a space about the origin, at a radius of 7 mm."""
    colour = GREEN if CHANGE_SPACE <= label < EVEN else INK
    if is_start:
        pen.circle(0, 0, 8.3, blank(INK, 0.7))
    pen.circle(0, 0, 7, blank(colour, 0.45))
    pen.text(0, 0.9, LABELS[label], 19, colour, bold=True, room=10.5)
    pen.text(0, -4.2, _shortened(name), 6, GREY, room=9)


def _draw_mark(pen: Pen, mark: int) -> None:
    pen.circle(0, 0, 3.3, solid(white))
    _MARK_ART[mark](pen, 9)


def _draw_exit(pen: Pen, path: Path) -> None:
    end = path.points[-1]
    pen.line([path.points[0], toward(path.heading, -2, end)], Style(GREEN, 0.7))
    art.arrowhead(pen, end, path.heading, 2.8, GREEN)
    label = toward(path.heading, 3.6, end)
    pen.text(*label, _shortened(path.exit_to), 7, GREEN, bold=True, room=7)


def _shortened(name: str) -> str:
    return name if len(name) <= 10 else f"{name[:5]}…{name[-4:]}"


def _draw_counters(pen: Pen, side: int) -> None:
    y = -CARD_HEIGHT / 2 - 14
    for mark, x in ((BONE, -8), (MUSTACHE, 8)):
        with pen.at(-x if side else x, y):
            pen.box(-_COUNTER / 2, -_COUNTER / 2, _COUNTER, _COUNTER, CUT)
            _MARK_ART[mark](pen, 8.5)
    note = "Counters, if you have no cubes. Keep each score with a paper clip on the card's edge."
    pen.text(0, y - 10, note, 7.5, GREY)


def _draw_legend(pen: Pen) -> None:
    with pen.at(9, 26, scale=0.65):
        _draw_space(pen, 3, "", is_start=True)
    for x, mark in ((32, BONE), (56, MUSTACHE)):
        pen.line([(x - 9, 26), (x + 9, 26)], _PATH)
        with pen.at(x, 26):
            _draw_mark(pen, mark)
    _draw_exit(pen, Path([(72, 26), (82, 26)], 0, exit_to="b1", heading=90))
    captions = (
        (9, "A duel's", "start space"),
        (32, "A bone: the", "Beagle's mark"),
        (56, "A mustache: the", "Baron's mark"),
        (80, "An exit, and", "where it leads"),
    )
    for x, first, second in captions:
        pen.text(x, 16, first, 7, GREY)
        pen.text(x, 12.5, second, 7, GREY)
