"""What the commands make of missions, and of files that are mistaken for them."""

import io
import re

import pdfplumber
import pytest

from engine import Refused
from sim.inputs.files import load_roster
from sim.inputs.records import read_record
from sim.study.arena import load_pilot, play

HEADER = "game jets\nrules advanced\ntable 600 600\nfighter A1 F38\nfighter B1 F38\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "none.keys").touch()


def test_a_built_in_mission_is_known_by_its_title(tallyho, tmp_path):
    assert tallyho("check", "the escort")[1].startswith('A mission: "The Escort"')
    assert tallyho("arena", "jets", "--mission", "The Escort", "--matches", 1)[0] == 0
    assert tallyho("run", "--record", "The Escort", "--state", "s", "--keys", "none.keys")[0] == 0
    assert 'title "The Escort"' in tallyho("export", "--state", "s")[1]
    assert "those are First Flight" in tallyho("arena", "jets", "--mission", "Escrot")[2]
    (tmp_path / "The Escort").write_text(HEADER + "title Mine")
    assert tallyho("check", "The Escort")[1].startswith('A mission: "Mine"')


@pytest.mark.parametrize(("moves", "is_told"), [("", True), ("place A1 300 50 0", False)])
def test_run_gives_the_briefing_of_a_mission_not_yet_begun(tallyho, tmp_path, moves, is_told):
    (tmp_path / "m.txt").write_text(f'{HEADER}brief "Get across."\ngoal A escape A1\n{moves}')
    status, screen, told = tallyho(
        "run", "--record", "m.txt", "--state", "s", "--keys", "none.keys"
    )
    assert (status, "Deploy" in screen) == (0, True)
    assert ("Get across.\nTo win, A must fly A1 off the far edge" in told) == is_told


def test_the_arena_says_when_a_fighter_has_no_place():
    setup = read_record(HEADER + "peak 150 50 300\npeak 450 50 300", load_roster(None)).state.setup
    with pytest.raises(Refused, match="A1 has no free place"):
        play(setup, [load_pilot("jets", "ace")] * 2, 1)


def test_replay_tells_an_escape_from_a_loss(tallyho, tmp_path):
    moves = "dial A1 F1\ndial B1 F1\nroll 6 1\nmove A1\nescape\n"
    (tmp_path / "m.txt").write_text(HEADER + "mode table\ngoal A escape A1\n" + moves)
    assert "  A1: escaped, with 4 HP\n  B1: 4 HP" in tallyho("replay", "m.txt")[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Ours\ngame biplanes\nplayers 3\n", "a record of biplanes"),
        ("game jest\nrounds 3\n", "a mission starts with: game jets"),
        ('title "Raid"\nrounds 3\n', "a mission starts with: game jets"),
        ("", "it is empty"),
        ("# My mission's name\n\n", "it is empty"),
    ],
)
def test_check_takes_none_of_these_for_a_card_or_a_roster(tallyho, tmp_path, text, cause):
    (tmp_path / "m.txt").write_text(text)
    status, _, error = tallyho("check", "m.txt")
    assert (status, cause in error) == (2, True)


def test_check_reads_a_drive_as_its_board_would(tallyho, tmp_path):
    (tmp_path / "boot_out.txt").touch()
    (tmp_path / "code.py").write_text("import shell")
    assert tallyho("check", tmp_path)[::2] == (0, "")
    (tmp_path / "settings.toml").write_text('TALLYHO_FIGHTERS = "/club.csv"\n')
    (tmp_path / "club.csv").write_text("name,hp,atk,def,dial\nKite,5,1,1,F1\n")
    (tmp_path / "card.txt").write_text("nonsense\n")
    (tmp_path / "missions").mkdir()
    (tmp_path / "missions" / "raid.txt").write_text(HEADER.replace("F38", "Kite"))
    status, out, error = tallyho("check", tmp_path)
    assert (status, "A roster of 1" in out, 'raid.txt: "raid"' in out) == (2, True, True)
    assert "card.txt: line 1" in error and error.count("\n") == 1


def kit(tallyho, tmp_path, *options):
    assert tallyho("print", "jets", "-o", "kit.pdf", *options)[0] == 0
    return pdfplumber.open(io.BytesIO((tmp_path / "kit.pdf").read_bytes())).pages


def text_of(page):
    return " ".join(page.extract_text(use_text_flow=True).split())


def test_a_missions_rules_sheet_has_its_own_goals_and_squads(tallyho, tmp_path):
    pages = kit(tallyho, tmp_path, "--mission", "Balloon Busting")
    rules = text_of(pages[0])
    assert "To win, A must destroy" in rules and "B must have a fighter flying when" in rules
    assert "Take the fighters on the mission's sheet" in rules
    assert not re.search("most HP|two fighters each|only player left", rules)
    assert "--mission" not in text_of(pages[-1])


def test_the_rules_sheet_counts_the_squads_that_were_asked_for(tallyho, tmp_path):
    rules = text_of(kit(tallyho, tmp_path, "--squad", "Dart", "--rounds", 5)[0])
    assert "(1 for A, 2 for B)" in rules and "most HP wins" in rules


def test_the_maps_terrain_stops_at_the_tables_edge(tallyho, tmp_path):
    (tmp_path / "m.txt").write_text(HEADER + "cloud 600 300 300")
    sheet = kit(tallyho, tmp_path, "--mission", "m.txt")[-1]
    edge = min(word["x0"] for word in sheet.search("Set out"))
    beside = sheet.crop((edge - 15, 270, edge - 2, 370)).to_image().original
    assert beside.convert("L").getextrema() == (255, 255)
