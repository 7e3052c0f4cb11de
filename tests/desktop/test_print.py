"""The print kit, measured in the PDF that it makes."""

import math
from itertools import combinations
from pathlib import Path

import pdfplumber
import pytest
from shapely import LineString, Point, Polygon

from engine.card import LABELS
from engine.geometry import MM
from engine.jets.fighters import MANEUVERS
from engine.jets.flight import template_end
from sim.files import load_card
from sim.printing.card_map import SideMap
from sim.printing.pen import CUT

CASES = Path(__file__).parent.parent / "cases"
ROSTER, CARD = CASES / "rosters" / "clean.csv", CASES / "card.txt"
POINT = 25.4 / 72  # in millimetres
TOLERANCE = 0.2


def near(expected):
    return pytest.approx(expected, abs=TOLERANCE)


@pytest.fixture
def printed(tallyho, tmp_path):
    def pages(game, flags="", roster=ROSTER):
        path = tmp_path / "kit.pdf"
        files = ("--fighters", roster, "--card", CARD)
        assert tallyho("print", game, "-o", path, *files, *flags.split())[0] == 0
        opened.append(pdfplumber.open(path))
        return opened[-1].pages

    opened = []
    yield pages
    for pdf in opened:
        pdf.close()


def corners(shape):
    return [(x * POINT, y * POINT) for x, y in shape["pts"]]


def cut_lines(page):
    """The corners of everything to be cut out, in millimetres."""
    shapes = [
        shape
        for shape in page.rects + page.curves
        if shape["stroking_color"] == pytest.approx(CUT.line.rgb(), abs=0.01)
        and shape["stroke"]
        and any(shape["linewidth"] == pytest.approx(CUT.width / unit) for unit in (1, POINT))
    ]
    return [list(dict.fromkeys(corners(shape))) for shape in shapes]


def rectangles(pages):
    """The sides of each, shortest first."""
    return [
        sorted([math.dist(*points[:2]), math.dist(*points[1:3])])
        for page in pages
        for points in cut_lines(page)
        if len(points) == 4 and math.dist(*points[::2]) == near(math.dist(*points[1::2]))
    ]


def count(size, sizes):
    return sum(found == near(size) for found in sizes)


def words(page):
    return " ".join(page.extract_text(use_text_flow=True).split())


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_jets_templates_end_where_the_engine_flies(printed, paper):
    pages = printed("jets", f"--paper {paper}")
    measured = []
    for points in cut_lines(pages[1]):
        # An outline runs up one edge and back down the other.
        pairs = list(zip(points, reversed(points), strict=True))[: len(points) // 2]
        centre = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairs]
        (left, right), (x, y) = pairs[0], centre[0]
        facing = math.atan2(right[1] - left[1], right[0] - left[0])
        step = complex(centre[-1][0] - x, centre[-1][1] - y) / complex(
            math.cos(facing), math.sin(facing)
        )
        last = complex(*pairs[-1][1]) - complex(*pairs[-1][0])
        turn = abs(math.degrees(math.atan2(last.imag, last.real) - facing))
        measured.append([LineString(centre).length, step.real, -step.imag, turn])
    for turn in (0, 45, 90):
        for speed in (1, 2, 3):
            maneuver = MANEUVERS.index(f"R{turn}-{speed}" if turn else f"F{speed}")
            aside, ahead = template_end(maneuver, curved=True)
            assert count([50 * speed, aside / MM, ahead / MM, turn], measured) == 1
    assert count([14, 150], rectangles(pages[1:2])) == 1  # the range ruler
    pieces = [Polygon(points) for points in cut_lines(pages[1])]
    assert min(one.distance(other) for one, other in combinations(pieces, 2)) > 1


@pytest.mark.parametrize(("base", "arc", "players"), [(20, 30, 3), (80, 140, 2)])
def test_bases_have_their_size_and_arc(printed, base, arc, players):
    pages = printed("jets", f"--base {base} --arc {arc} --players {players} --turns pivot")[1:]
    assert count([base, base], rectangles(pages)) == 4 * players
    wedges = [corners(c) for page in pages for c in page.curves if len(c["pts"]) == 3]
    angles = [math.degrees(math.atan2(b[0] - a[0], b[1] - a[1])) * 2 for a, b, _ in wedges]
    assert count(arc, angles) == 4 * players


@pytest.mark.parametrize(("base", "length", "width"), [(32, 96, 16), (64, 192, 32), (16, 48, 8)])
def test_biplanes_pieces(printed, base, length, width):
    pages = printed("biplanes", f"--base {base} --template {length} {width} --players 3")[1:]
    sizes = rectangles(pages)
    assert count([width, length], sizes) == 2
    assert count([base, base], sizes) == 3 + 1  # and the protractor's window
    assert count([length / 2, length / 2], sizes) == 1  # the barrel roll's gauge


@pytest.mark.parametrize(
    ("game", "flags", "size", "last_words"),
    [
        (
            "jets",
            "--turns pivot --range unlimited --players 4 --dials physical",
            "",
            "nearer range",
        ),
        ("jets", "--paper a4", "a4", "nearer range"),
        ("biplanes", "--base 64 --template 192 32 --players 6 --rounds 9", "", "round 9"),
        ("baron", "", "", "Your turn goes on"),
        ("solo", "--level hard", "", "4 dice"),
    ],
)
def test_every_page_is_printable(printed, game, flags, size, last_words):
    pages = printed(game, f"--paper letter {flags}")
    (rules,) = [page for page in pages if "How to play" in words(page)]
    assert last_words in words(rules) and "(R) marks a ruling of ours" in words(rules)
    for page in pages:
        paper = [page.width * POINT, page.height * POINT]
        assert paper == near([210, 297] if size else [215.9, 279.4])
        for thing in page.chars + page.lines + page.rects + page.curves:
            edges = (
                thing["x0"],
                thing["top"],
                page.width - thing["x1"],
                page.height - thing["bottom"],
            )
            assert min(edges) * POINT > 7
        footer = [line for line in page.lines if line["top"] > page.height - 20 / POINT]
        assert count(50, [line["width"] * POINT for line in footer]) == 1


def test_the_cards_sides_fall_back_to_back(printed):
    front, back, _ = printed("baron")
    width = front.width * POINT
    turned = [Polygon([(width - x, y) for x, y in points]).bounds for points in cut_lines(back)]
    assert len(turned) == 3  # the card and two counters
    for points in cut_lines(front):
        assert count(Polygon(points).bounds, turned) == 1
    card = load_card(CARD)
    for name, label, side in zip(card.names, card.labels, card.sides, strict=True):
        assert f"{LABELS[label]} {name} " in words((front, back)[side])


def test_a_path_bends_round_a_space_in_its_way():
    card = load_card(CARD)
    card.add_path(card.names.index("f1"), card.names.index("f10"), 0)
    layout = SideMap(card, 0, 140, 88)
    between = Point(layout.centres[card.names.index("f9")])
    (path,) = [
        LineString(path.points)
        for path in layout.paths
        if path.points[0] == near(layout.centres[card.names.index("f1")])
        and path.points[-1] == near(layout.centres[card.names.index("f10")])
    ]
    assert path.distance(between) > layout.radius


def test_a_full_roster_is_printed_by_name(printed, tmp_path):
    names = ["Mirage É", "Łoś", "Сокол", "<b>&", "Long " * 12 + "One"]
    names += [f"Jet{number}x" for number in range(32 - len(names))]
    roster = tmp_path / "club.csv"
    rows = "".join(f"{name},15,6,6,F1\n" for name in names)
    roster.write_text("name,hp,atk,def,dial\n" + rows, "utf-8")
    text = " ".join(words(page) for page in printed("jets", roster=roster)[2:])
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("jets --arc 91", "arc must be an even number"),
        ("jets --table 400 400 --zone 200", "zone must be from 50 to 100"),
        ("jets --rules advanced --range unlimited", "conflict"),
        ("biplanes --template 300 16", "template length must be"),
        ("baron --base 40", "not of baron"),
        ("solo --level easy", "normal or hard"),
        ("jets --fighters absent.csv", "absent.csv"),
        ("chess", "invalid choice"),
    ],
)
def test_bad_input_writes_nothing(tallyho, tmp_path, arguments, cause):
    status, _, error = tallyho("print", *arguments.split(), "-o", tmp_path / "kit.pdf")
    assert status == 2 and cause in error
    assert not list(tmp_path.iterdir())


def test_an_output_that_cannot_be_used(tallyho, tmp_path):
    card = tmp_path / "card.pdf"
    card.write_bytes(CARD.read_bytes())
    assert "overwrite" in tallyho("print", "solo", "--card", card, "-o", card)[2]
    assert card.read_bytes() == CARD.read_bytes()
    status, _, error = tallyho("print", "solo", "-o", tmp_path / "absent" / "kit.pdf")
    assert status == 2 and "absent" in error
