"""A mission's title, brief and tips are kept as typed, and no statement is lost to a later one."""

import pytest

from engine import Refused
from readers.missions import read_mission
from readers.text import BadFile
from sim.inputs.records import read_record

PIECES = "fighter A1 Kite hp 3 atk 2 def 1 dial F1\nfighter B1 Kite hp 3 atk 2 def 1 dial F1\n"


@pytest.fixture
def read(tmp_path):
    def read(lines):
        (tmp_path / "raid.txt").write_text(f"game jets\n{lines}\n{PIECES}", encoding="utf-8")
        return read_mission(str(tmp_path / "raid.txt"))

    return read


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("“To “the Tooth” and #2.”", "To “the Tooth” and #2."),
        ('"To "the Tooth" and #2."', 'To "the Tooth" and #2.'),
        ('"Hit "Tooth" #2 now"', 'Hit "Tooth" #2 now'),
        ('"Hit the "#2" one"', 'Hit the "#2" one'),
        ('"Fly to "the Tooth""', 'Fly to "the Tooth"'),
        ('""Tooth" is it"', '"Tooth" is it'),
        ("“a “b “c”” d”", "a “b “c”” d"),
        ("„Zum „Zahn“ #2“", "Zum „Zahn“ #2"),
        ('“Mixed #1"', "Mixed #1"),
        ('"A 6" gap, at #2"', 'A 6" gap, at #2'),
        ('"A gap of 6""', 'A gap of 6"'),
        ('"Say ""hi"" #2"', 'Say "hi" #2'),
        ('"6"" #2" # note', '6" #2'),
        ('"Go" # say "hi"', "Go"),
        ('"Go" # 6" wide', "Go"),
        ('"Go"# now', "Go"),
        ('"a  “b"', "a  “b"),
        ('A 6" gap', 'A 6" gap'),
        ('Fly to "the Tooth"', 'Fly to "the Tooth"'),
        ('"Tooth" is it', '"Tooth" is it'),
        ('"F38" is it', '"F38" is it'),
        ('"Tooth" and "Claw"', '"Tooth" and "Claw"'),
        ("Pilots' ‘day’", "Pilots' ‘day’"),
    ],
)
def test_text_is_kept_as_typed(read, typed, kept):
    mission = read(f"title {typed}\nBrief\t{typed} \n  tip 2 {typed}")
    assert (mission.title, mission.brief, mission.tips) == (kept, kept, [(2, kept)])


@pytest.mark.parametrize("keyword", ["title", "brief", "tip 1"])
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Burst balloon #2 now", "'#' starts a comment"),
        ("#2 is next", "'#' starts a comment"),
        ('"Tooth" is #2', "'#' starts a comment"),
        ('"A 6" #2 gun"', "not clear which quote"),
        ('"Fly on', "never closed"),
    ],
)
def test_text_with_two_readings_is_refused(read, keyword, typed, cause):
    with pytest.raises(BadFile, match=f"line 2: .*{cause}"):
        read(f"{keyword} {typed}")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('brief "One"', 'brief "Two"'),
        ("title One", "title Two"),
        ("rounds 6", "ROUNDS 0"),
        ("table 600 600", "table 600 700"),
        ("rules advanced", "rules basic"),
        ("pilot B ace", "pilot b rookie"),
    ],
)
def test_a_statement_may_come_twice_only_with_one_value(read, first, second):
    read(f"{first}\n{first}")
    with pytest.raises(BadFile, match="line 3: .* is given twice, here and on line 2"):
        read(f"{first}\n{second}")


def test_a_handicap_cannot_have_two_values():
    with pytest.raises(Refused, match="line 4: 'barrels A' is given twice"):
        read_record("game biplanes\nbarrels A 3\nbarrels B 5\nbarrels a 5")


def test_an_exported_header_with_names_is_a_mission(read):
    assert read('name A "Amber"\ntitle Raid').title == "Raid"
