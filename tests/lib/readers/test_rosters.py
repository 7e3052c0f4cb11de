"""What a roster's rows and columns are taken for: nothing is misread or left out in silence."""

import io
import random
from unittest.mock import patch

import pytest

from engine.jets.fighters import maneuver_name
from micropython import find_micropython, run_micropython
from paths import CASES
from readers.roster import read_roster
from readers.sheet import read_sheet
from readers.text import BadFile
from sim.compile.firmware import copy_sources
from sim.inputs.files import BUILT_IN

FAULTS = CASES / "faults"
HEADER, SWIFT_ROW, ANVIL_ROW = "name,hp,atk,def,dial\n", "Swift,3,2,1,F1 F2\n", "Anvil,4,3,0,F1\n"
SWIFT, ANVIL = "Swift 3 2 1 F1 F2", "Anvil 4 3 0 F1"


def spell(fighters):
    return [
        f"{f.name} {f.hp} {f.attack} {f.defence} " + " ".join(maneuver_name(m) for m in f.dial)
        for f in fighters
    ]


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "r.csv").write_text(text, "utf-8")
        left_out = []
        return spell(read_roster(str(tmp_path / "r.csv"), left_out)), sorted(left_out)

    return read_text


@pytest.mark.parametrize(
    ("name", "fighters", "lines_left_out"),
    [
        ("commented-out", ["Swift 3 3 1 F1 F2"], [3, 4]),
        ("comment-lists-columns", ["Swift 3 3 1 F1 F2"], [1]),
        ("section-label", ["Swift 3 3 1 F1 F2"], [2]),
        ("long-headings", ["Swift 3 3 1 F1 F2"], []),
        ("agility", ["Kite 3 3 2 L45-1 F1 F2 R45-1"], []),
        ("dial-in-columns", ["Swift 3 3 1 L45-1 F1 F2"], []),
        ("second-header", ["Swift 3 3 1 F1 F2", "Anvil 4 3 1 F1 F2"], []),
        ("shields", ["Kite 3 3 2 L45-1 F1 F2 R45-1"], [1]),
    ],
)
def test_the_faults(read, name, fighters, lines_left_out):
    found, left_out = read((FAULTS / f"{name}.csv").read_text("utf-8"))
    assert (found, [line for line, _ in left_out]) == (fighters, lines_left_out)


ASIDES = [
    "#Dart,2,3,2,F1",
    '"# Dart",2,3,2,F1',
    "  # Dart,2,3,2,F1",
    '# the 5" guns, "fast',
    "# name,hp,def,atk,dial",
    "# " + "long, " * 400,
    "Red squadron,,,,",
    "Squadron 2",
    "F16",
    "--- Blue ---",
    "---,---,---,---,---",
    ",(1-15),(1-6),(0-6),",
    "Note: these are ours, not official, mind you",
    '"Note: F1 is forward 1, and\nL45-2 is left 45 at speed 2"',
    "Updated March 3, 2024",
    "Updated,2024-03-01",
    ",,,,F1 = straight ahead",
    ",,,,,,ask Sam",
    "Total,7,5,1,",
]


@pytest.mark.parametrize("row", ASIDES, ids=lambda row: row[:20])
@pytest.mark.parametrize("line", [1, 2, 3, 4])
def test_an_aside_is_left_out_and_named(read, row, line):
    rows = [HEADER, SWIFT_ROW, ANVIL_ROW]
    rows.insert(line - 1, row + "\n")
    fighters, left_out = read("".join(rows))
    assert (fighters, [at for at, _ in left_out]) == ([SWIFT, ANVIL], [line])


BROKEN = [
    ("Dart,2,,,", "no atk"),
    ("Dart,2,3,2,", "no dial"),
    ("Dart,,,,F1 F2", "no hp"),
    ("Dart,,,,F4", "no hp"),
    ("Dart,F1 F2", "no atk"),
    ("Dart,two,three,two,F1", '"two"'),
    ("Dart,?,?,?,?", '"?"'),
    ("Dart,2x,,,", "no atk"),
    (",,,,F3 L90-1", "name is missing"),
    ("F3 L90-1", "not a whole fighter"),
    ("Dart 2 3 2 F1", "not a whole fighter"),
    ("Dart;2;3;2;F1", "parted by commas"),
    (",,,,,Dart,2,3,2,F1", "name is missing"),
    ("Dart,2,3,2,F1,F2,K9", '"K9"'),
    ('Dart,2,3,2,F1,"fast\nKite,2,3,2,F1,"slow"', "never closed"),
    ("name,hp,speed,range,dial", "atk is missing"),
    ("name,def,hp,dial", "atk is missing"),
    ("Dart,2,3,2,F1 F4", '"F4": speeds are 1 to 3'),
    ("Dart,2,3,2,L45 0", "speeds are 1 to 3"),
    ("Dart,2,3,2,R90-12", "speeds are 1 to 3"),
    ("Dart,2,3,2,L30-1", "turns are 45 or 90"),
]


@pytest.mark.parametrize(("row", "cause"), BROKEN)
def test_a_broken_fighter_is_refused_with_its_line(read, row, cause):
    with pytest.raises(BadFile) as caught:
        read(HEADER + SWIFT_ROW + row + "\n" + ANVIL_ROW)
    assert caught.value.line == 3 and cause in caught.value.cause


HEADERS = [
    "# name,hp,atk,def,dial",
    "#name,hp,atk,def,dial",
    "# Columns: name, hp, atk, def, dial",
    "# name,hp,def,atk,dial\nname,hp,atk,def,dial",
    "name;def;atk;hp;dial\nname,hp,atk,def,dial",
    "Stats: name, hull, attack, defence\nname,hp,atk,def,dial",
    "name,hp,atk,def,dial\nRed squadron,hp,atk,def,dial",
    "Fighter Name,Hull Points,Attack (dice),Defence [d6],Manoeuvres",
    "Fighters,H.P.,Attacks,Agility,Maneuver dial",
    "Ship,Health,Firepower,Evade,Moves",
    "Aircraft type,Toughness (HP),No. of attack dice,Défense,Manœuvres allowed",
    'Names,"Hit\npoints",attack_dice,def_dice,Dial (F1 F2 ...)',
]


@pytest.mark.parametrize("header", HEADERS)
def test_headers(read, header):
    assert read(header + "\n" + SWIFT_ROW)[0] == [SWIFT]


LAYOUTS = [
    ("#,name,hp,atk,def,dial\n1,Swift,3,2,1,F1 F2", "column 1"),
    ("name,hp,atk,def,dial,Agility\nSwift,3,2,1,F1 F2,6", 'column 6: "Agility"'),
    ("Type,Name,Attack range,hp,Attack dice,def,dial\nx,Swift,1,3,2,1,F1 F2", "Attack range"),
    ("name,hp,atk,def,dial,Dial (old)\nSwift,3,2,1,F1 F2,F3", "Dial (old)"),
    (
        "name,hp,atk,def,dial,weapon,ability,points\nSwift,3,2,1,F1 F2,laser,,9",
        'unknown weapon: "laser"',
    ),
    ("name,hp,atk,def,dial,Left\nSwift,3,2,1,F1 F2,3", 'in column 6: "3"'),
    ("name,hp,atk,def,dial\nSwift,3,2,1,F1 F2,fast", 'in column 6: "fast"'),
    ("name,hp,atk,def,dial\nSwift,3,2,1,F1 F2 # was, F3", 'in column 6: "F3"'),
    ("name,hp,atk,def,dial\nSwift,3,2,1,F1,F2\n,,,,,A1", "not a fighter"),
    ("name,hp,atk,def,dial\nSwift,3,2,1,F1 F2,A1", 'in column 6: "A1"'),
    ("name,hp,atk,def,dial,Move 1\nSwift,3,2,1,F1 F2,7", 'in column 6: "7"'),
    ("Seasons 1 2 3, north, south, east, west\n" + HEADER + SWIFT_ROW, "Seasons"),
    ('"Fighter\nname";hp;atk;def;dial\nSwift;3;2;1;F1 F2', ""),
    ("Move 1,name,hp,atk,def,Move 2,Move 3\nF1,Swift,3,2,1,F2,", ""),
    ("name,hp,atk,def,dial,dial\nSwift,3,2,1,F1,F2", ""),
    ("name,hp,atk,def,Dial,Dial (cont.)\nSwift,3,2,1,,F1 F2", ""),
    ("name,hp,atk,def,Straight,Left turns,Right turns\nSwift,3,2,1,F1 F2,-,", ""),
    ("name,hp,atk,def,F1,F2,F3,L45-1,R90 2\nSwift,3,2,1,x,TRUE,FALSE,,0", ""),
    ("name,hp,atk,def,Forward,Left 45°\nSwift,3,2,1,1-2,", ""),
]


@pytest.mark.parametrize(("text", "named"), LAYOUTS)
def test_columns(read, text, named):
    fighters, left_out = read(text)
    assert fighters == [SWIFT]
    assert any(named in what for _, what in left_out) if named else not left_out


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SWIFT_ROW + HEADER + ANVIL_ROW, 1, "above the header of line 2"),
        ("Swift,3,2,1,x\nname,hp,atk,def,F1\nAnvil,4,3,0,x", 1, "above the header"),
        ("name,hp,Attack (guns),Attack (bombs),def,dial\n", 1, "atk comes twice"),
        ("name,shields,atk,def,dial\n" + SWIFT_ROW, 1, "hp is missing"),
        ("name,hp,atk,def,dial,notes\nSwift,3,2,1,F1,F2", 2, "in quotes"),
        ("name,hp,atk,def,F1,F2\nSwift,3,2,1,x,maybe", 2, '"maybe"'),
        ("name,hp,atk,def,F1,F4\nSwift,3,2,1,x,x", 2, "speeds are 1 to 3"),
        ("name,hp,atk,def,F,Left\nSwift,3,2,1,1,1", 2, "whole maneuvers"),
    ],
)
def test_doubtful_columns_are_refused(read, text, line, cause):
    with pytest.raises(BadFile) as caught:
        read(text)
    assert caught.value.line == line and cause in caught.value.cause


def test_both_readers_find_the_same_equipment_in_our_roster():
    path = BUILT_IN / "fighters.csv"
    thorough = read_sheet(io.BytesIO(path.read_bytes()), str(path), [], [])
    assert [vars(each) for each in read_roster(str(path))] == [vars(each) for each in thorough]


@pytest.mark.slow
def test_the_quick_reader_agrees_with_the_thorough_one(tmp_path):
    def outcome(read, *arguments):
        try:
            return spell(read(*arguments, left_out := [])), left_out
        except BadFile as error:
            return str(error)

    rng, path = random.Random(1), tmp_path / "r.csv"
    for _ in range(400):
        raw = bytearray((BUILT_IN / "fighters.csv").read_bytes())
        at = rng.choice([rng.randrange(len(raw)), raw.index(b"Dart") + rng.randrange(11)])
        slips = [bytes([byte]) for byte in b' #",;\t\r\n0_+7\x1a\xe9'] + [b"", b"f38,1,1,1,F1\n"]
        raw[at : at + rng.randrange(2)] = rng.choice(slips)
        path.write_bytes(raw)
        thorough = outcome(read_sheet, io.BytesIO(raw), str(path), b"")
        assert outcome(read_roster, str(path)) == thorough


def test_check_names_what_it_left_out(tallyho):
    assert 'Left out, line 1, column 5: "shields"' in tallyho("check", FAULTS / "shields.csv")[1]
    out = tallyho("check", FAULTS / "section-label.csv")[1]
    assert 'Left out, line 2, not a fighter: "Red squadron"' in out


READ_ALL = """
from readers.roster import read_roster
from readers.text import BadFile

for number in range({count}):
    left_out = []
    try:
        for one in read_roster("{folder}/%d.csv" % number, left_out):
            print(one.name, one.hp, one.attack, one.defence, list(one.dial))
    except BadFile as error:
        print(error.line, error.cause)
    for line, what in left_out:
        print(line, what)
"""


def test_micropython_reads_them_all_alike(tmp_path, capsys):
    find_micropython()
    copy_sources(tmp_path)
    texts = [HEADER + SWIFT_ROW + row for row in ASIDES + [row for row, _ in BROKEN]]
    texts += [header + "\n" + SWIFT_ROW for header in HEADERS] + [text for text, _ in LAYOUTS]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.csv").write_text(text, "utf-8")
    program = READ_ALL.format(count=len(texts), folder=tmp_path.as_posix())
    exec(program, {})
    assert run_micropython(tmp_path, program) == capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "expected", "left_out"),
    [
        ("dial,weapon,ability,points\n{}F1 U2,missile,nimble,23", (1, 3, 23), []),
        ("dial,weapon,ability,points\n{}F1 U2,,,", (0, 0, 0), []),
        ("Pts,Abilities,dial,Weapons\n{}23.0,Armored,f1 u 2,Missiles", (1, 5, 23), []),
        ("weapon,ability,F1,U2,U3\n{}Rocket,-,x,x,", (2, 0, 0), []),
        ("dial\n{}F1,U2", (0, 0, 0), []),
        ("dial\n{}F1 U2,U2 spy plane", (0, 0, 0), ['in column 6: "U2 spy plane"']),
        (
            "dial,weapon,ability,points\n{}F1 U2,Vulcan,VTOL,1.5",
            (0, 0, 0),
            [
                'an unknown weapon: "Vulcan"',
                'an unknown ability: "VTOL"',
                'not a number of points: "1.5"',
            ],
        ),
    ],
)
def test_equipment_and_reversals(tmp_path, text, expected, left_out):
    path, notes = tmp_path / "fighters.csv", []
    path.write_text("name,hp,atk,def," + text.format("Swift,3,2,1,"))
    (fighter,) = read_roster(str(path), notes)
    assert (fighter.weapon, fighter.ability, fighter.points) == expected
    assert (list(fighter.dial), [what for _, what in notes]) == ([6, 19], left_out)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_plain_roster_reads_the_same_wherever_its_chunks_part(tmp_path, end):
    path = tmp_path / "fighters.csv"
    for padding in range(32):
        rows = [f"Jet{'s' * padding}{number},3,2,1,F1 F2 L45-1 U3" for number in range(32)]
        path.write_bytes(end.join([HEADER.strip(), *rows, ""]).encode())
        with patch("readers.sheet.read_sheet", side_effect=AssertionError):
            fighters = read_roster(str(path))
        assert [(one.name, list(one.dial)) for one in fighters] == [
            (row.partition(",")[0], [3, 6, 7, 20]) for row in rows
        ]
