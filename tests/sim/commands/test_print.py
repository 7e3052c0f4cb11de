"""The print kit, measured in the PDF that it makes."""

import math
from collections import Counter
from itertools import combinations

import pdfplumber
import pytest
from shapely import LineString, Point, Polygon

from engine.card import LABELS
from engine.geometry import MM
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import MANEUVERS
from engine.jets.flight import template_end
from paths import CASES
from sim.inputs.files import BUILT_IN, load_card, load_roster
from sim.inputs.missions import load_mission
from sim.printing import dice
from sim.printing.card_map import SideMap
from sim.printing.pen import CUT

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
    pages = printed("jets", f"--base {base} --arc {arc} --players {players} --turns pivot")[
        1:-2
    ]  # no dice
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
        pytest.param(
            "jets",
            "--turns pivot --range unlimited --players 4 --dials physical",
            "",
            "nearer range",
            marks=pytest.mark.slow,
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


@pytest.mark.slow
def test_the_default_match_has_a_base_a_card_and_a_dial_for_each_fighter(printed):
    pages = printed("jets", roster=BUILT_IN / "fighters.csv")
    text = "".join(words(page) for page in pages[2:]).replace(" ", "")
    for letter in "AB":
        for rank, fighter in enumerate(load_roster(None)[:2], 1):
            piece = f"{letter}{rank}{fighter.name}"
            stats = f"{piece}HP{fighter.hp}ATK{fighter.attack}DEF{fighter.defence}"
            assert text.count(f"{stats}lift") == 1  # its base
            assert (text.count(stats), text.count(piece)) == (2, 4)  # its card; a disc and a lid
    assert "U2" not in text and "issile" not in text


@pytest.mark.slow
def test_a_dials_window_shows_one_maneuver(printed):
    roster = load_roster(ROSTER)
    lids = [
        points for page in printed("jets")[2:] for points in cut_lines(page) if len(points) > 150
    ]
    assert len(lids) == 4
    for points, fighter in zip(lids, roster * 2, strict=True):
        mouth = math.dist(points[0], points[180]) / max(math.dist(points[0], one) for one in points)
        assert 2 * math.degrees(math.asin(mouth)) == near(min(36, 360 / len(fighter.dial)))


def test_a_die_folds_into_a_cube_with_one_flap_to_an_edge():
    def rolled_to(x, y):
        """The cube's corner that meets this corner of the net, as it rolls from the face 1."""
        (column, row), *_ = [at for at in dice.NET.values() if {x - at[0], y - at[1]} <= {0, 1}]
        corner = [2 * (x - column) - 1, 2 * (y - row) - 1, -1]
        for axis, steps in enumerate((column - 1, row - 1)):
            for _ in range(steps % 4):
                corner[axis], corner[2] = -corner[2], corner[axis]
        return tuple(corner)

    corners = [rolled_to(*point) for point in dice.OUTLINE]
    edges = [frozenset((corner, corners[(at + 1) % 14])) for at, corner in enumerate(corners)]
    assert sorted(map(edges.count, edges)) == [2] * 14
    assert {edges[at] for at in dice.FLAPS} == set(edges) and len(dice.FLAPS) == 7
    for face, (column, row) in dice.NET.items():
        other_column, other_row = dice.NET[7 - face]
        assert sorted([abs(column - other_column), abs(row - other_row)]) == [0, 2]


FULLEST = "\n".join(
    [
        "game jets",
        "rules advanced",
        "table 2000 400",
        f'title "{"W" * 24}"',
        f'brief "{"Wide words " * 18}"',
        *(f'tip {number} "{"Many more " * 12}"' for number in range(1, 9)),
        *(f"fighter {letter}1 X hp 9 atk 1 def 0 weapon missile dial F1 U3" for letter in "ABCD"),
        *(f"target {letter}2 Depot hp 3 def 1" for letter in "ABCD"),
        *(f"at {letter}2 {200 + 60 * at} 200 45" for at, letter in enumerate("ABCD")),
        *(f"cloud {x} 200 {side}" for x, side in ((700, 300), (900, 190), (1100, 75), (1200, 75))),
        "peak 1500 200 50",
        "goal A destroy B2 C2 D2",
        "goal C escape C1",
    ]
)


@pytest.mark.slow
def test_a_missions_kit(printed, tmp_path):
    (tmp_path / "mission.txt").write_text(FULLEST)
    pages = printed("jets", f"--paper letter --mission {tmp_path / 'mission.txt'}")
    sizes, sheet = rectangles(pages[3:]), words(pages[-1])
    assert [count([side, side], sizes) for side in (40, 150, 190, 75, 50)] == [8, 4, 1, 2, 1]
    assert " ".join(map(words, pages[3:-1])).count("D1 missile") == 2
    for fact in ("Cloud of 300 at 700, 200", "D2 at 380, 200", "fly C1 off the right", "Round 8"):
        assert fact in sheet
    assert pages[-1].search("more")[-1]["bottom"] * POINT < 279.4 - 20  # clear of the ruler
    for page in pages:
        things = page.chars + page.rects + page.curves
        assert max(thing["x1"] for thing in things) * POINT < 215.9 - 7


@pytest.mark.slow
def test_the_advanced_kit_serves_every_built_in_mission(printed):
    pages = printed("jets", "--rules advanced", BUILT_IN / "fighters.csv")
    text, sizes = " ".join(map(words, pages)), rectangles(pages[3:])
    for path in (BUILT_IN / "missions").iterdir():
        mission = load_mission(path)
        assert f"{mission.title} {mission.brief}" in text
        for side, wanted in Counter(square[3] / MM for square in mission.setup.terrain).items():
            parts = 1 if side <= 190 else 2
            assert count([side / parts] * 2, sizes) >= wanted * parts**2
    assert [row.name for row in WEAPONS[1:] + ABILITIES[1:] if row.name.title() not in text] == []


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


@pytest.mark.slow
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
        ("jets --squad F38,Zeppelin", 'no fighter "Zeppelin"'),
        ("jets --squad F38,F38,F38,F38,F38", "1 to 4 fighters"),
        ("jets --players 2 --squad F38 --squad F38 --squad F38", "each of 2 players"),
        ("jets --mission absent.txt", "those are First Flight"),
        ("solo --squad F38", "is for jets"),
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
