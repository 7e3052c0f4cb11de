"""Rosters and cards, as people save them and as they get them wrong."""

import csv
import io
import random
import subprocess
import sys
from itertools import combinations

import pytest

from engine import Refused
from engine.card import BONE, LABELS
from engine.jets.fighters import MANEUVERS
from engine.jets.record.spelling import read_maneuvers
from paths import CASES
from readers.card import UNPLACED, read_card
from readers.layout import lay_out
from readers.roster import read_roster
from readers.text import MAX_BYTES, BadFile
from sim.entry import ROOT
from sim.errors import BadInput
from sim.inputs.files import load_card, load_roster, read_text

HEADER = "name,hp,atk,def,dial\n"
ROSTER = (CASES / "rosters" / "clean.csv").read_text("utf-8")
CARD = (CASES / "card.txt").read_text("utf-8")
FIGHTERS = [
    ("Mirage É", 4, 2, 2, {"F1", "F2", "L45-2", "R45-2"}),
    ("T009", 5, 3, 1, {"F1", "F2", "F3", "L90-3"}),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


@pytest.fixture
def save(tmp_path):
    def write(text, encoding="utf-8", name="file.txt"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return str(path)

    return write


def stats(path):
    return [
        (f.name, f.hp, f.attack, f.defence, {MANEUVERS[m] for m in f.dial})
        for f in read_roster(str(path))
    ]


def refusal(read, path):
    with pytest.raises(BadFile) as caught:
        read(path)
    assert caught.value.path == path
    return caught.value.line, caught.value.cause


def grid_card(count, columns=8):
    """Each side is a grid of spaces, without coordinates."""
    lines = []
    for side in ("front", "back"):
        name = side[0]
        lines.append(f"side {side}")
        lines += [f"space {name}{n} {LABELS[n % 10 + 1]}" for n in range(count)]
        lines += [f"path {name}{n - 1} {name}{n}" for n in range(count) if n % columns]
        lines += [f"path {name}{n - columns} {name}{n}" for n in range(columns, count)]
        lines.append(f"start {name}0 {name}{count - 1}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("typed", ["L45-2", "L45 2x", "l45 2", "l45 - 2", "L45–2", "L45° 2×"])
def test_spellings_of_a_maneuver(typed):
    names = [MANEUVERS[m] for m in read_maneuvers(f"F 3x {typed} f1".split())]
    assert names == ["F3", "L45-2", "F1"]


@pytest.mark.parametrize("typed", ["F4", "L30-1", "L45", "L45 4", "F12", "2", "Fx", "L45 F1"])
def test_an_unknown_maneuver_is_named(typed):
    with pytest.raises(Refused, match=typed):
        read_maneuvers(f"F1 {typed}".split())


@pytest.mark.parametrize("path", sorted((CASES / "rosters").iterdir()), ids=lambda path: path.name)
def test_roster_cases(path):
    assert stats(path) == FIGHTERS


def test_big_endian_utf16_is_read_by_its_mark(save):
    path = save("\ufeff" + ROSTER, "utf-16-be")
    assert (stats(path), read_text(path)) == (FIGHTERS, ROSTER)


@pytest.mark.parametrize("read", [load_roster, load_card, read_text])
@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("cp1251", "line 401: this is not UTF-8: use Save As")]
    + [(wide, "not a text file") for wide in ("utf-16-le", "utf-16-be", "utf-32")],
)
def test_no_encoding_is_guessed(save, read, encoding, cause):
    with pytest.raises(BadInput, match=cause):
        read(save("\r\n" * 400 + "# Чайка\r\n# Сокол\r\n", encoding))


def test_check_refuses_a_roster_in_a_code_page(tallyho):
    status, _, errors = tallyho("check", CASES / "faults" / "windows-1251.csv")
    assert status == 2 and "windows-1251.csv: line 2: this is not UTF-8" in errors


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(save, encoding, line_end):
    def saved(text):
        return save(text.replace("\n", line_end), encoding)

    assert stats(saved(ROSTER)) == FIGHTERS
    assert read_text(saved(ROSTER)) == ROSTER
    assert vars(read_card(saved("# é\n" + CARD.upper()))) == vars(read_card(save(CARD)))
    assert refusal(read_roster, saved("\n" * 301 + HEADER + "X,0,1,1,F1"))[0] == 303


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nName, HP and so on\n" + ROSTER.replace(",", ";").replace(";4;", ";4,00;"),
        ROSTER.replace("F1 F2", "F1,F2"),
        ROSTER.replace(",4,", ",4E+00,").replace(" ", "\u00a0"),
        ROSTER.replace("T009", "# the slow one\n" + HEADER + "T009") + "\x1a",
        ROSTER.replace("dial", 'dial,"notes;\nmore"').replace("R45-2", 'R45-2,5" guns'),
        ROSTER.replace("\n", "," * 3000 + "\n"),
        "," + ROSTER.replace("\n", ",fast\n,", 2),
    ],
    ids=["semicolons", "bare commas", "exponent", "comment", "quotes", "wide", "indented"],
)
def test_untidy_rosters(save, text):
    assert stats(save(text)) == FIGHTERS


def test_rosters_read_as_the_csv_module_writes_them(save):
    rng = random.Random(1)
    for _ in range(60):
        rows, expected = [["notes", "name", "hp", "atk", "def", "dial"]], []
        for number in range(rng.randint(1, 8)):
            name = str(number) + "".join(rng.choices('aé€😀",;', k=rng.randint(0, 30)))
            notes = "".join(rng.choices('xé€😀",;\t' + rng.choice(" \n"), k=rng.randint(0, 400)))
            dial = rng.sample(MANEUVERS, rng.randint(1, 15))
            rows.append([notes, name, number + 1, 6, 0, ", ".join(dial)])
            expected.append((name, number + 1, 6, 0, set(dial)))
        text = io.StringIO()
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
        assert stats(save(text.getvalue(), rng.choice(["utf-8", "utf-16"]))) == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no header"),
        (HEADER, 0, "no fighters"),
        ("Ours\nname,hp,atk,dial\n", 2, "column def is missing"),
        ("name,hp,hull,atk,def,dial\n", 1, "column hp comes twice"),
        (ROSTER + "X,1,1,1,F1 K9", 4, '"K9"'),
        (ROSTER + "MIRAGE é,1,1,1,F1", 4, "twice"),
        (ROSTER + ",1,1,1,F1", 4, "name is missing"),
        (ROSTER + "X,1,1", 4, "no def"),
        (ROSTER + "X,16,1,1,F1", 4, "hp must be"),
        (ROSTER + "X,4.5,1,1,F1", 4, '"4.5"'),
        (ROSTER + "X,4,1,-1,F1", 4, '"-1"'),
        (ROSTER + "No 1,4,1,1", 4, "no dial"),
        (ROSTER + "X" * 65 + ",4,1,1,F1", 4, "64 characters"),
        (ROSTER + "\x1b[0m,4,1,1,F1", 4, "control character"),
        (ROSTER + "X,4,1,1," + "F1 " * 200, 4, "too long"),
        (ROSTER + 'X,4,1,1,"F1\nY,4,1,1,F1', 4, "never closed"),
        ("name,hp,atk,def,dial,notes\nX,1,1,1,F1,F2,fast", 2, "in quotes"),
        (HEADER + "".join(f"X{n},1,1,1,F1\n" for n in range(33)), 34, "more than 32"),
        (ROSTER.replace("T009", "T\x0009"), 0, "not a text file"),
        (b"PK\x03\x04\x14\0\0\0", 0, "not a text file"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_bad_rosters(save, text, line, cause):
    found_line, found_cause = refusal(read_roster, save(text))
    assert found_line == line and cause in found_cause


@pytest.mark.parametrize(
    ("read", "text"), [(read_roster, ROSTER), (read_card, CARD)], ids=["csv", "txt"]
)
def test_the_size_limit_is_exact(save, read, text):
    full = text.encode().ljust(MAX_BYTES, b"#")
    assert read(save(full))
    assert "16 KB" in refusal(read, save(full + b"#"))[1]


def test_the_card_case(save):
    card = read_card(save(CARD))
    at = card.names.index
    assert [card.names[space] for space in card.starts] == ["f1", "f5", "b1", "b5"]
    assert (LABELS[card.labels[at("f8")]], card.x[at("f8")], card.y[at("f8")]) == ("EVEN", 30, 54)
    assert card.mark_between(at("f3"), at("f2")) == BONE
    assert sum(map(len, card.links)) == 2 * CARD.count("\npath ")


def test_a_card_may_come_in_any_order(save):
    front, back = CARD.split("side back")
    card = read_card(save("side back" + back + front))
    assert [card.names[space] for space in card.starts] == ["f1", "f5", "b1", "b5"]
    assert card.mark_between(card.names.index("f1"), card.names.index("b5")) == 0


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        ("path b1 b77", 'no space "b77"'),
        ("path b1 B1", "two spaces"),
        ("path b2 b1", "already joins"),
        ("path b1 b3 fish", '"fish"'),
        ("path b1", "write path"),
        ("space B1 1", "twice"),
        ("space b77 7", 'label "7"'),
        ("space b77 1 128 0", "x must be"),
        ("space b77 1 5", "write space"),
        ("space b77 1", "not connected"),
        ("space b77 1" + " " * 2000, "too long"),
        ("start b2 b3", "already has a start"),
        ("start b2 f3", "same side"),
        ("side left", "side front"),
        ("road b1 b2", '"road"'),
        ("\n".join(f"path b1 f{n}" for n in (2, 3, 4, 6)), "more than 6 paths"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_last_line_of_a_card(save, added, cause):
    line, found = refusal(read_card, save(CARD + added))
    assert line == (CARD + added).count("\n") + 1 and cause in found


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CARD.replace("f4 4", "f4 5"), 2, "front side has no space labelled 4"),
        (CARD.replace("start f1 f5", ""), 2, "front side has no start"),
        (CARD.replace("side front", ""), 3, "before the spaces"),
        (CARD.split("side back")[0], 0, "back side has no spaces"),
        (grid_card(33), 34, "more than 32 spaces"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_bad_sides(save, text, line, cause):
    found_line, found_cause = refusal(read_card, save(text))
    assert found_line == line and cause in found_cause


@pytest.mark.parametrize("count", [6, 12, 19, 32])
@pytest.mark.parametrize("first", ["f0 1", "f0 1 60 30"])
def test_laid_out_spaces_keep_apart(save, count, first):
    card = read_card(save(grid_card(count).replace("f0 1", first)))
    assert max(card.x) <= 127 and max(card.y) <= 63
    assert first == "f0 1" or (card.x[0], card.y[0]) == (60, 30)
    for one, other in combinations(range(2 * count), 2):
        if card.sides[one] == card.sides[other]:
            assert max(abs(card.x[one] - card.x[other]), abs(card.y[one] - card.y[other])) >= 11


def modules_loaded_by(call):
    program = f"""
import sys
sys.path.append("lib")
from readers.{call.partition("(")[0].removeprefix("read_")} import *
{call}
print(*sys.modules)
"""
    names = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    return {name for name in names if name.startswith(("readers.", "engine."))}


def test_the_layout_can_be_left_for_later(save):
    path = save(grid_card(12).replace("f0 1", "f0 1 60 30"))
    card = read_card(path, lay_out=False)
    assert list(zip(card.x, card.y, strict=True)) == [(60, 30)] + [(UNPLACED, UNPLACED)] * 23
    lay_out(card)
    assert vars(card) == vars(read_card(path))
    assert "readers.layout" not in modules_loaded_by(f"read_card({path!r}, False)")


@pytest.mark.parametrize(
    ("read", "text"), [(read_roster, ROSTER), (read_card, CARD)], ids=["csv", "txt"]
)
def test_a_damaged_file_is_read_or_refused(save, read, text):
    rng, refused = random.Random(2), 0
    for _ in range(150):
        raw = bytearray(text.encode(rng.choice(ENCODINGS)))
        at = rng.randrange(len(raw))
        raw[at : at + rng.randrange(4)] = rng.randbytes(rng.randrange(4))
        try:
            read(save(bytes(raw)))
        except BadFile as error:
            refused += 1
            assert 0 < len(error.cause) < 100
    assert 0 < refused < 150


def test_the_desktop_loaders(tmp_path):
    assert load_roster(None) and len(load_card(None).starts) == 4
    for load in (load_roster, load_card, read_text):
        with pytest.raises(BadInput, match="absent"):
            load(tmp_path / "absent")


@pytest.mark.parametrize("name", ["fighters.CSV", "unicode.txt"])
def test_check_describes_a_roster(tallyho, save, name):
    status, out, _ = tallyho("check", save(ROSTER, "utf-16", name))
    assert status == 0 and "Mirage É  hp 4  atk 2  def 2  dial L45-2 F1 F2 R45-2" in out


def test_check_prints_a_card_that_reads_the_same(tallyho, save):
    _, out, _ = tallyho("check", save(grid_card(12) + "path f0 b3 bone"))
    assert "path f0 b3 bone" in out
    assert tallyho("check", save(out)) == (0, out, "")


def test_check_names_file_line_and_cause(tallyho, save):
    path = save(ROSTER + "X,1,1,1,K9", name="fighters.csv")
    cause = 'unknown maneuver "K9": a reversal is U1 to U3'
    assert tallyho("check", path) == (2, "", f"tallyho: {path}: line 4: {cause}\n")
