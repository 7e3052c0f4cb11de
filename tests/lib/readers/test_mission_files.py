"""Reading missions as the device does, `check` on them, and taking one up."""

import random
from pathlib import Path
from unittest.mock import patch

import pytest

from engine.geometry import MM
from engine.jets.phases import CLOUD, DESTROY, HOLD
from matches import CASES
from readers import missions
from readers.text import BadFile
from saves.matches import begin, read_match
from saves.store import Store
from sim.handheld.flash import Flash
from sim.inputs.files import BUILT_IN, load_roster
from sim.inputs.records import read_record
from sim.saves import taking_up
from sim.saves.stores import open_saver
from stores import replayed

MISSION = """\
# A comment
game jets
rules advanced
title "Café Run"
brief "Burst the balloon, #1 first."
rounds 6
cloud 300 350.5 120
fighter A1 Lance hp 3 atk 2 def 1 weapon missile ability nimble dial F1 F3 U2 L45-1
fighter B1 F38
target B2 Balloon hp 3 def 0
at B2 450 560 0
goal A destroy B2
goal B hold
pilot B ace
tip 2 "Missiles reach range 3."
tip 1 "Fly at the balloon."
tip 2 "Mind the cloud."
"""
WALL = "table 600 600\npeak 150 50 300\npeak 450 50 300"
COPIES = ("run.txt.bak", "run.BAK2", "run.old", "run.txt.orig", "run.swp", "run.tmp")
SECOND_TIPS = ["Missiles reach range 3.", "Mind the cloud."]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "missions").mkdir()
    return tmp_path / "missions"


def write(folder, text=MISSION, name="run.txt", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return str(folder / name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MISSION, "utf-8"),
        (MISSION.replace("\n", "\r\n"), "utf-8-sig"),
        (MISSION.replace("\n", "\r"), "utf-8"),
        (MISSION.rstrip(), "utf-16"),
        (MISSION.replace("tip ", "\t TIP  ").replace("title", "Title") + "#" * 2500, "utf-8"),
        (MISSION.replace(' "', " “").replace('"\n', "”\n"), "utf-8"),
    ],
)
def test_a_mission_however_it_was_saved(folder, text, encoding):
    path = write(folder, text, encoding=encoding)
    mission = missions.read_mission(path)
    setup = mission.setup
    assert (mission.title, mission.brief) == ("Café Run", "Burst the balloon, #1 first.")
    assert (setup.seats[:2], setup.tip_rounds) == (["human", "ace"], (1, 2))
    assert setup.terrain == [(CLOUD, 300 * MM, 701 * MM // 2, 120 * MM)]
    assert setup.goals == [(0, DESTROY, 2), (1, HOLD)]
    assert missions.read_title(path) == "Café Run"
    assert missions.mission_of(setup, str(folder)).brief == mission.brief
    assert missions.tips_for(setup, str(folder), 2) == SECOND_TIPS


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("game jets", "game biplanes", 2, "a mission starts with: game jets"),
        ("rules advanced", "", 7, "'cloud' needs 'rules advanced'"),
        ("title", "titel", 4, "no statement 'titel'"),
        ("Café Run", "x" * 25, 4, "at most 24 characters, not 25"),
        ('Run"', "Run", 4, "a quote is never closed"),
        ("rounds 6", "rounds 6\n" + WALL, 8, "A1 has no free place to deploy"),
        ("Burst", "x" * 180, 5, "at most 200"),
        ("Mind the cloud.", "x" * 121, 17, "at most 120"),
        ("tip 1", "tip 0", 16, "1 to 99"),
        ("tip 1", "tip 3 x\n" * 7 + "tip 1", 23, "at most 8 tips"),
        ("Lance", "x" * 65, 8, "at most 64"),
        ("B1 F38", "B1 Zeppelin", 9, "no fighter 'Zeppelin'"),
        ("at B2 450 560 0", "", 10, "a target needs a place"),
        ("450 560", "450 960", 11, "off the table"),
        ("destroy B2", "destroy B3", 12, "no piece B3"),
        ("rounds 6", "", 13, "needs a round limit"),
        ("pilot B ace", "pilot C ace", 14, "no player C"),
        ("pilot B ace", "pilot B hero", 14, "human|rookie|ace"),
        ("pilot B ace", "place A1 450 50 0", 14, "holds only a header"),
        ("fighter B1 F38", "", 17, "lacks fighter B1"),
        (MISSION, "", 1, "no statement"),
        ("# A comment", "#" * 4000, 0, "the limit is 4 KB"),
    ],
)
def test_a_bad_one_gets_its_file_line_and_cause(folder, tallyho, old, new, line, cause):
    path = write(folder, MISSION.replace(old, new))
    with pytest.raises(BadFile) as refusal:
        missions.read_mission(path)
    assert (refusal.value.path, refusal.value.line) == (path, line)
    assert cause in refusal.value.cause
    assert missions.read_title(path)
    assert tallyho("check", path) == (2, "", f"tallyho: {refusal.value}\n")


@pytest.mark.parametrize("written", ['"Say ""go"" now" # a "note"', '“Say "go" now”'])
def test_a_quote_inside_a_text_can_be_written(folder, written):
    path = write(folder, MISSION.replace('"Burst the balloon, #1 first."', written))
    assert missions.read_mission(path).brief == 'Say "go" now'


def test_it_is_refused_just_when_the_offered_places_run_out(folder):
    chance, roster, seen = random.Random(1), load_roster(None), set()
    for _ in range(60):
        lines = ["game jets", "rules advanced", "table 600 600", "at A1 60 50 45"]
        lines += [f"fighter {piece} F38" for piece in ("A1", "A2", "A3", "B1", "C1", "C2")]
        for _ in range(3):
            along, across = chance.randrange(260, 600), chance.randrange(150)
            x, y = chance.choice([(along, across), (across, along)])
            lines.append(f"peak {x} {y} {chance.randrange(150, 300)}")
        state = read_record("\n".join(lines), roster).state
        while not state.round and (offers := state.choices()):
            state.perform(offers[0])
        seen.add(state.round)
        if state.round:
            missions.read_mission(write(folder, "\n".join(lines)))
        else:
            with pytest.raises(BadFile, match=f"{state.names[state.ready()[0]]} has no free place"):
                missions.read_mission(write(folder, "\n".join(lines)))
    assert seen == {0, 1}


def test_a_blocked_zone_stops_every_command_but_replay(folder, tallyho):
    path, keys = write(folder, MISSION + WALL), write(folder.parent, "", "none.keys")
    run = ("run", "--state", folder.parent, "--keys", keys, "--record")
    for command in (("check",), ("arena", "jets", "--mission"), run):
        status, _, error = tallyho(*command, path)
        assert (status, "line 19: A1 has no free place" in error) == (2, True)
    assert tallyho("replay", path)[0] == 0
    assert tallyho("check", write(folder, MISSION + WALL + "\nat A1 300 300 0"))[0] == 0


def test_the_list_has_the_built_in_ones_and_then_32_of_the_players(folder, tallyho):
    built_in = missions.mission_files(str(folder / "absent"))
    assert len(built_in) == len(list((BUILT_IN / "missions").glob("*.txt")))
    for name in ("._A.txt", ".DS_Store", "Thumbs.db", "run.txt~", "#run.txt#", *COPIES):
        write(folder, "junk", name)
    (folder / "old").mkdir()
    own = [write(folder, "junk", "a.txt"), *(write(folder, name=f"M{n:02}") for n in range(33))]
    assert missions.mission_files(str(folder)) == built_in + own[:32]
    assert missions.left_over(str(folder)) == 2
    status, out, error = tallyho("check", folder)
    assert (status, out.count("Café Run"), error.count("past the limit")) == (2, 31, 2)
    assert "a.txt: line 1: a mission starts with" in error


def test_a_name_comes_from_the_players_roster(folder, tallyho):
    (folder.parent / "fighters.csv").write_text("name,hp,atk,def,dial\nF38,9,1,1,F1 U1\n")
    assert "B1 F38: hp 9 atk 1 def 1 dial F1 U1" in tallyho("check", write(folder))[1]


def test_check_knows_a_mission_anywhere_and_says_how_it_is_won(tmp_path, tallyho):
    status, out, _ = tallyho("check", write(tmp_path, MISSION.replace("tip 1", "tip 7")))
    assert status == 0
    assert "To win, A must destroy B2, or be the last side flying" in out
    assert "Tip for round 7 (never shown" in out


@pytest.mark.parametrize("name", ["run.txt", "long " * 20 + ".txt"])
def test_a_saved_mission_finds_its_words_even_if_its_file_is_renamed(folder, name):
    flash = Flash()
    begin(open_saver(flash), missions.read_mission(write(folder, name=name)).setup)
    store = Store(flash)
    setup = read_match(store, store.slot("jets"))[0]
    assert (setup.title, setup.tip_rounds) == ("Café Run", (1, 2))
    assert missions.tips_for(setup, str(folder), 2) == SECOND_TIPS
    (folder / name).rename(folder / "other.txt")
    assert missions.tips_for(setup, str(folder), 2) == SECOND_TIPS
    (folder / "other.txt").unlink()
    assert missions.tips_for(setup, str(folder), 2) == []


def test_a_mission_taken_up_from_elsewhere_keeps_its_tips_and_is_not_listed(tmp_path, tallyho):
    state, keys = tmp_path / "state", write(tmp_path, "", "none.keys")
    record = write(tmp_path, MISSION + "place A1 450 50 0\n")
    assert tallyho("run", "--state", state, "--record", record, "--keys", keys)[0] == 0
    store = Store(Flash(image=(state / "flash.bin").read_bytes()))
    setup = read_match(store, store.slot("jets"))[0]
    assert missions.tips_for(setup, str(state / "missions"), 2) == SECOND_TIPS
    assert missions.files_in(str(state / "missions")) == []
    exported = tallyho("export", "--state", state)[1]
    assert 'title "Café Run"\npilot B ace\nplace A1 450 50 0\n' in exported


@pytest.mark.parametrize("name", ["house-2", "house-7", "house-10", "house-12"])
def test_a_house_case_is_taken_up_whole_and_survives_a_snapshot(name):
    card = BUILT_IN / "card.txt"
    record = taking_up.read_match(
        CASES / "matches" / f"{name}.txt", BUILT_IN / "fighters.csv", card
    )
    record.actions.pop()  # so that it is still open
    flash = Flash(image=taking_up.with_match(Flash().image, record, card))
    saver = open_saver(flash)
    whole = replayed(saver.store, "jets").state.pack()
    with patch("saves.compaction.MATCH_ROOM", 4096), patch("saves.compaction._SNAPSHOT_BYTES", 0):
        saver.make_room()
    assert saver.take_shrunk() == ["jets"]
    match = replayed(Store(flash), "jets")
    assert match.log.origin and match.state.pack() == whole


def test_dials_that_a_record_reveals_late_are_taken_up_as_they_are(tmp_path):
    play = "mode table\ndial A1 ?\ndial B1 ?\nfirst A\nmove A1 U2\nclear\n"
    path = write(tmp_path, MISSION + play)
    record = taking_up.read_match(Path(path), BUILT_IN / "fighters.csv", BUILT_IN / "card.txt")
    store = Store(Flash(image=taking_up.with_match(Flash().image, record, BUILT_IN / "card.txt")))
    state = replayed(store, "jets").state
    assert (record.notes, state.awaited()) == ([], "A to fire or pass")
    assert state.names_maneuver(1)  # the ace's, which it chooses as it moves
