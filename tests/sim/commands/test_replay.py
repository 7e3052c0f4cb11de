"""`tallyho replay`: every recorded case, the telling, and bad input."""

import json
from pathlib import Path

import pytest

from matches import CASES, assert_matches_case

CARD = ("--card", CASES / "card.txt")
EXAMPLE = CASES / "matches" / "jets-worked-example.txt"


def cases(folder):
    paths = sorted((CASES / folder).glob("*.txt"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@cases("matches")
def test_a_case_replays_to_its_state(tallyho, path):
    status, out, err = tallyho("replay", path, "--json", *CARD)
    assert (status, err) == (0, "")
    assert_matches_case(json.loads(out), json.loads(path.with_suffix(".json").read_text()))


@cases("matches")
def test_a_case_is_told_with_its_result(tallyho, path):
    status, out, _ = tallyho("replay", path, *CARD)
    expected = json.loads(path.with_suffix(".json").read_text())
    assert status == 0
    assert ("The match waits for" in out) != expected["over"]
    assert (f"Winner: {expected['winner']}" in out) == bool(expected["winner"])


@cases("refused")
def test_a_case_is_refused_at_its_last_line(tallyho, path):
    status, out, err = tallyho("replay", path, "--json", *CARD)
    assert (status, out) == (2, "")
    assert f"{path}: line {len(path.read_text().splitlines())}: " in err
    assert "Legal here: " in err


def test_the_example_is_told_call_by_call(tallyho):
    _, out, _ = tallyho("replay", EXAMPLE)
    calls = [
        "   12  A1 flies L45-2",
        "   13  A1 fires at B1, range 1",
        "   14  A1 rolls 4 5 2",
        "   15  B1 rolls 3",
        "       B1 loses 2 HP, 2 left",
    ]
    assert "\n".join(calls) in out
    assert "B1: 2 HP, at 140.0, 240.0, heading 180" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_record_reads_the_same_however_it_was_saved(tallyho, tmp_path, encoding, line_end):
    text = EXAMPLE.read_text().replace("F38", '"Étoile filante"').replace("\n", line_end)
    (tmp_path / "saved.txt").write_bytes(text.encode(encoding))
    assert tallyho("replay", tmp_path / "saved.txt") == tallyho("replay", EXAMPLE)


def test_fighters_come_from_the_named_roster(tallyho, tmp_path):
    roster, record = tmp_path / "own.csv", tmp_path / "record.txt"
    roster.write_text("name,hp,atk,def,dial\nÉtoile filante,9,2,2,F1\n", encoding="utf-8")
    record.write_text('game jets\nfighter A1 "ÉTOILE FILANTE"\n', encoding="utf-8")
    _, out, _ = tallyho("replay", record, "--json", "--fighters", roster)
    assert json.loads(out)["pieces"] == {"A1": {"hp": 9, "flying": True}}
    status, _, err = tallyho("replay", record)
    assert status == 2
    assert "line 2: the roster has no fighter" in err


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "line 1: there is no statement"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"name,hp,atk,def,dial\n", "line 1: a record starts with: game"),
        (b"game chess\n", "line 1: there is no game 'chess'"),
    ],
)
def test_a_file_that_is_no_record_is_bad_input(tallyho, tmp_path, contents, cause):
    (tmp_path / "odd.txt").write_bytes(contents)
    status, out, err = tallyho("replay", tmp_path / "odd.txt")
    assert (status, out) == (2, "")
    assert "odd.txt" in err
    assert cause in err


@pytest.mark.parametrize(
    "arguments",
    [
        [Path("nowhere.txt")],
        [CASES],
        [EXAMPLE, "--card", Path("nowhere.txt")],
        [EXAMPLE, "--fighters", CASES / "card.txt"],
    ],
)
def test_a_file_that_cannot_be_used_is_named(tallyho, arguments):
    status, out, err = tallyho("replay", *arguments)
    assert (status, out) == (2, "")
    assert str(arguments[-1]) in err


@pytest.mark.parametrize(
    ("case", "player", "call"),
    [
        ("jets-1", "A", "Jo Ann's A1 stands at"),
        ("biplanes-1", "A", "Jo Ann barrel-rolls"),
        ("solo-1", "beagle", "Jo Ann rerolls"),
    ],
)
def test_names_are_in_the_calls_and_not_in_the_json(tallyho, tmp_path, case, player, call):
    plain, named = CASES / "matches" / f"{case}.txt", tmp_path / "named.txt"
    opening = f"game {case.partition('-')[0]}\n"
    named.write_text(plain.read_text().replace(opening, f'{opening}name {player} "Jo Ann"\n'))
    assert call in tallyho("replay", named, *CARD)[1]
    assert tallyho("replay", named, "--json", *CARD) == tallyho("replay", plain, "--json", *CARD)
