"""The missions: finding them, their briefings and sides, playing them, and their medals."""

from binascii import crc32

import pytest

from engine.packing import pack
from engine.setup import BUILT_IN
from handheld import record, state, statements
from readers.missions import MOST_MISSIONS, mission_files, read_mission
from saves.logbook import WINS, WON, Logbook, file_source, mission_key
from saves.store import Store
from sim.handheld.flash import Flash

OURS = [read_mission(path) for path in mission_files("no such folder")]
OWN = """game jets
title "{}"
fighter A1 Kite hp 2 atk 2 def 0 dial F1
fighter B1 Owl hp 2 atk 2 def 0 dial F1
"""


def medals(player):
    """For the missions on this page."""
    rows = [line.lstrip("* ").partition("  ") for line in player.machine.transcript.lines()[1:-1]]
    return {title: marks for title, _, marks in rows if marks and title != "What medals mean"}


def has_medal(player, title):
    return bool(Logbook(Store(player.machine.flash)).medals(0, mission_key(title, BUILT_IN)) & WON)


def win(player, title, settings=None):
    player.start_mission(title, settings)
    player.menu("Corrections", "Concede", "Rookie")
    player.pick("Home")


def play_to_its_end(player, mission, settings):
    """The logbook gives Amber a medal if, and only if, the record says that her side won."""
    player.start_mission(mission.title, settings)
    player.play()
    ending = state(player)
    assert ending["over"] and statements(player, "move")
    assert statements(player, "title") == [f'title "{mission.title}"']
    has_won = ending["winner"] == settings.get("You fly", "side A")[5]
    assert has_medal(player, mission.title) == has_won


def test_the_lesson_is_played_by_keys(switch_on):
    play_to_its_end(switch_on(), OURS[0], {})


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"You fly": "side B"}], ids=["A", "B"])
@pytest.mark.parametrize("mission", OURS, ids=lambda mission: mission.title)
def test_every_mission_is_played_to_its_end_from_either_side(switch_on, mission, settings):
    player = switch_on(settings={"TALLYHO_MOTION": 0})
    player.machine.shortest_nap_ms = 50
    play_to_its_end(player, mission, settings)


@pytest.mark.slow
@pytest.mark.parametrize("mission", OURS[:5:2], ids=lambda mission: mission.title)
def test_a_mission_is_played_with_miniatures_and_real_dice(switch_on, mission):
    play_to_its_end(switch_on(), mission, {"Mode": "table", "Dice": "real"})


def test_medals_are_kept_for_each_name_and_outlast_an_erase(switch_on):
    player, title = switch_on(), OURS[0].title
    win(player, title)
    win(player, title)
    player.pick("Jets missions")
    assert medals(player) == {title: "◎▼"}
    assert player.machine.transcript.selected() == OURS[1].title
    player.press("b")
    player.start_mission(title, {"You fly": "side B", "Player A": "ace"})
    player.menu("Corrections", "Concede", "Ace")
    player.pick("Home")
    flash = player.machine.flash
    store = Store(flash)
    while store.journal.room > 100:
        store.keep(61, bytes((store.journal.room % 251, store.journal.room % 241)))
    player.press("power")
    player.start("solo", {"Mode": "table"})
    assert flash.erases
    player.press("power")
    player.pick("Jets missions")
    assert medals(player) == {title: "◎▼★"}
    player.press("right")
    assert player.sees("Blue's medals") and medals(player) == {}
    player.press("b")
    player.pick("Logbook", "Amber")
    assert player.machine.transcript.lines()[2:4] == ["Jets  3  0  0", "Jets missions  1"]
    player.press("a")
    player.pick("Clear them")
    player.press("b")
    player.pick("Jets missions")
    assert medals(player) == {}


def test_a_win_that_is_undone_has_no_medal(switch_on):
    player = switch_on()
    player.start_mission(OURS[0].title)
    player.menu("Corrections", "Concede", "Rookie")
    assert has_medal(player, OURS[0].title)
    player.menu("Undo")
    player.press("a")
    assert Logbook(Store(player.machine.flash)).missions_won(0) == 0


def test_the_logbook_stays_small_however_many_missions_are_won():
    store = Store(Flash())
    store.results = [
        pack([0, 1, name, WINS, 0, 0xFFFFF - number, side])
        for number in range(200)
        for name in range(8)
        for side in range(2)
    ]
    book = Logbook(store)
    assert book.missions_won(7) == 64
    assert len(book.pack()) < 700


def test_two_people_fly_one_side_and_either_side_can_be_taken(switch_on):
    player = switch_on()
    player.pick("Jets missions")
    player.press("left")
    player.open_mission("Two Against the Ace")
    player.set("You fly", "side B")
    assert player.sees("Player A  <ace>\nPlayer B  <human>")
    player.set("You fly", "side A+C")
    player.pick("Start")
    player.menu("Corrections", "Concede")
    assert player.machine.transcript.lines()[2:5] == ["Hazel", "Ace", "Amber"]


def test_a_mission_leaves_the_players_own_setup_alone(switch_on):
    player = switch_on()
    player.start("jets", {"Players": 3})
    before = statements(player, "fighter")
    player.menu("Quit")
    player.start_mission(OURS[0].title)
    player.menu("Corrections", "Concede", "Rookie")
    player.pick("Rematch")
    player.press("power")
    player.start("jets")
    assert statements(player, "fighter") == before
    assert "title" not in record(player) and "advanced" not in record(player)


def test_a_bad_file_gives_its_line_and_the_others_still_load(switch_on, tmp_path):
    (tmp_path / "bad.txt").write_text(OWN.format("Broken") + "cloud 1 2\n")
    (tmp_path / "binary.bin").write_bytes(bytes(range(256)))
    (tmp_path / "good.txt").write_text(OWN.format("W" * 23 + "é"), encoding="utf-16")
    player = switch_on(settings={"TALLYHO_MISSIONS": tmp_path})
    player.pick("Jets missions", "Broken")
    assert player.machine.text().startswith("bad.txt") and player.sees("Line 5: ")
    player.press("b")
    player.pick("binary")
    assert player.machine.text().startswith("binary.bin")
    player.press("b")
    player.open_mission("WWW")
    player.pick("Start")
    assert statements(player, "fighter")[0].startswith("fighter A1 Kite")


def test_missions_past_the_limit_are_counted(switch_on, tmp_path):
    for number in range(MOST_MISSIONS + 2):
        (tmp_path / f"{number:02}.txt").write_text(OWN.format(f"No. {number}"))
    player = switch_on(settings={"TALLYHO_MISSIONS": tmp_path})
    player.pick("Jets missions")
    assert player.sees("has 2 more")
    player.press("a")
    player.point_at("What medals mean", "up")
    player.press("up")
    assert player.machine.transcript.selected() == f"No. {MOST_MISSIONS - 1}"


def listed_medals(player):
    """Of our first mission, and then the last two."""
    player.pick("Jets missions")
    player.point_at(OURS[1].title)
    found = []
    for steps in (1, 4, 1):
        player.press(*["up"] * steps)
        line = next(line for line in player.machine.transcript.lines() if line.startswith("*"))
        found.append(line.lstrip("* ").partition("  ")[2])
    return found


def test_missions_with_one_title_each_have_their_own_wins(switch_on, tmp_path):
    for name in ("01-first-flight.txt", "mine.txt"):
        (tmp_path / name).write_text(OWN.format(OURS[0].title))
    player = switch_on(settings={"TALLYHO_MISSIONS": tmp_path})
    player.pick("Jets missions")
    player.point_at("What medals mean", "up")
    player.press("up", "up", "a", "a")
    player.pick("Start")
    player.press("power")
    player.pick("Resume")
    player.menu("Corrections", "Concede", "Blue")
    player.pick("Home")
    assert listed_medals(player) == ["", "", "◎▼"]


def test_a_win_by_title_alone_still_shows_and_is_counted_once():
    store, number = Store(Flash()), crc32(b"Raid") & 0xFFFFF
    store.results = [pack([0, 1, 0, WINS, 0, number, 0])]
    assert Logbook(store).medals(0, mission_key("Raid", BUILT_IN)) == WON
    store.results.append(pack([0, 1, 0, WINS, 0, number, 1, file_source("raid.txt")]))
    book = Logbook(store)
    assert book.medals(0, mission_key("Raid", file_source("raid.txt"))) == WON
    assert book.missions_won(0) == 1
