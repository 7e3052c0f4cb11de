"""Medals and best scores, the result that tells of them, and what follows it."""

import re
from binascii import crc32

import pytest

from engine.packing import pack
from engine.setup import BUILT_IN, RANDOM
from handheld import state
from saves.logbook import (
    BEAT_THE_ACE,
    NONE_LOST,
    WINS,
    WON,
    Logbook,
    file_source,
    mission_key,
)
from saves.store import LOGBOOK, Store
from sim.handheld.flash import Flash

ALL = WON | NONE_LOST | BEAT_THE_ACE
STILL = {"TALLYHO_MOTION": 0}


def concede(player, name):
    player.menu("Corrections", "Concede", name)


def news(player):
    return [line.split(" ", 3)[3] for line in player.machine.transcript.lines() if "medal" in line]


def set_hp(player, piece, hp):
    player.menu("Corrections", "Set HP")
    player.set(piece, hp)
    player.press("a")


def win_of(name, source, number, medals=ALL):
    return pack([0, 1, name, WINS, 0, number, 0, source, medals])


def book_of(results, kept=b""):
    store = Store(Flash())
    store.results, store.kept[LOGBOOK] = results, kept
    return Logbook(store)


def test_a_medal_is_new_once_through_a_power_cut_and_an_undo(switch_on):
    player = switch_on()
    player.start_mission("Hide and Seek")
    concede(player, "Rookie")
    assert news(player) == ["Mission won", "No losses"]
    player.press("power")
    player.pick("Resume")
    assert news(player) == ["Mission won", "No losses"]
    player.menu("Undo")
    player.press("a")
    mission = mission_key("Hide and Seek", BUILT_IN)
    assert Logbook(Store(player.machine.flash)).medals(0, mission) == 0
    concede(player, "Rookie")
    assert news(player) == ["Mission won", "No losses"]
    player.pick("Rematch")
    concede(player, "Rookie")
    assert news(player) == []
    player.pick("Home")
    player.start_mission("Hide and Seek", {"Player B": "ace"})
    concede(player, "Ace")
    assert news(player) == ["Beat the ace"]


@pytest.mark.parametrize(
    ("title", "side", "lost", "is_whole"),
    [
        ("Hold the Line", "A", "Amber's A2", False),
        ("Hold the Line", "A", "Ace's B1", True),
        ("Balloon Busting", "B", "Amber's B2", True),
    ],
)
def test_only_the_winners_own_fighters_count_as_losses(switch_on, title, side, lost, is_whole):
    player, foe = switch_on(settings=STILL), "B" if side == "A" else "A"
    player.start_mission(title, {"You fly": f"side {side}", f"Player {foe}": "ace"})
    set_hp(player, lost, 0)
    concede(player, "Ace")
    assert news(player) == ["Mission won", *["No losses"] * is_whole, "Beat the ace"]


def test_a_fighter_that_escapes_is_not_lost(switch_on, tmp_path):
    (tmp_path / "out.txt").write_text(
        "game jets\nrules advanced\nfighter A1 Kite hp 9 atk 1 def 0 dial F3\n"
        "fighter B1 Owl hp 9 atk 1 def 0 dial F1\nat A1 100 850 0\nat B1 800 850 180\n"
        "goal A escape A1\npilot B rookie\n"
    )
    player = switch_on(settings={"TALLYHO_MISSIONS": tmp_path, **STILL})
    player.start_mission("out")
    player.play()
    assert news(player) == ["Mission won", "No losses"]


def test_a_best_solo_score_is_new_only_when_it_is_better(switch_on):
    player, found = switch_on(), []
    player.start("solo")
    for baron in (5, 5, 6, 2):
        for side, score in (("Baron", baron), ("Amber", 10)):
            player.menu("Corrections", "Set score")
            player.set(side, score)
            player.press("a")
        found.append(player.sees("New best score"))
        player.pick("Rematch")
    assert found == [True, False, False, True]


def test_no_run_of_a_leaves_the_result_and_rematch_comes_first(switch_on):
    player = switch_on()
    player.start("biplanes")
    concede(player, "Blue")
    player.press(*["a"] * 6)
    assert player.sees("Amber wins!") and player.sees("Press v") and state(player)["over"]
    player.press("down")
    assert player.machine.transcript.selected() == "Rematch"
    player.press("a")
    assert not state(player)["over"]


def test_a_key_during_the_fireworks_only_ends_them(switch_on):
    player = switch_on()
    player.start("biplanes")
    player.menu("Corrections", "Concede")
    player.point_at("Blue")
    machine = player.machine
    machine.switch("a", True)
    machine.run(30)
    machine.switch("a", False)
    machine.run(100)
    assert machine.transcript.lines()[1:] == ["Amber wins!"]
    player.press("down")
    assert player.sees("v What next")


@pytest.mark.parametrize(
    ("title", "foe", "following"),
    [("First Flight", "Rookie", "Balloon Busting"), ("The Citadel", "Ace", r"\d+ \w+ \w+ \w+")],
)
def test_a_won_mission_leads_to_the_next(switch_on, title, foe, following):
    player = switch_on(settings=STILL)
    player.start_mission(title)
    concede(player, foe)
    player.point_at("Next mission")
    assert player.machine.transcript.lines()[1] == "* Next mission"
    player.press("a")
    assert re.match(following, player.machine.text())
    player.press("b", "b")
    assert player.sees("TALLYHO") and not player.sees("Resume")


def test_a_lost_mission_offers_a_rematch_first(switch_on):
    player = switch_on(settings=STILL)
    player.start_mission("Hide and Seek")
    concede(player, "Amber")
    assert news(player) == []
    player.point_at("Rematch")
    assert player.machine.transcript.lines()[1] == "* Rematch"


def test_the_list_has_a_key_to_the_medals(switch_on):
    player = switch_on()
    player.pick("Jets missions", "What medals mean")
    assert [line[0] for line in player.machine.transcript.lines()[1:4]] == list("◎▼★")


def test_ticks_from_any_side_in_an_older_record_are_the_first_medal():
    book = book_of([], pack([8, crc32(b"Raid") & 0xFFFFF, 0b01, 0b11, 0, 0b10000000]))
    for kept in (book, book_of([], book.pack())):
        held = [kept.medals(name, mission_key("Raid", BUILT_IN)) for name in range(8)]
        assert held == [WON, WON, 0, 0, 0, 0, 0, WON]


def test_clearing_a_name_takes_all_its_medals_and_no_others():
    missions = [(BUILT_IN, 5), (RANDOM, 5)]
    wins = [win_of(name, *mission) for name in (0, 1) for mission in missions]
    book = book_of([], book_of(wins).without(0, 0))
    assert [book.medals(name, key) for name in (0, 1) for key in missions] == [0, 0, ALL, ALL]
    assert (book.random_wins(0), book.random_wins(1)) == (0, 1)


def test_the_latest_twenty_random_missions_are_kept_through_erases():
    kept = b""
    for number in [*range(9999, 9899, -1), 9910]:
        kept = book_of([win_of(7, RANDOM, number)], kept).pack()
    book = book_of([], kept)
    latest = [9910, *range(9900, 9910), *range(9911, 9920)]
    assert book.random_missions(7) == [(RANDOM, number) for number in latest]
    assert (book.random_wins(7), book.medals(7, (RANDOM, 9920))) == (101, 0)


def test_random_missions_give_way_to_listed_ones_and_the_record_is_bounded():
    listed = [(file_source(f"{at}.txt"), 0xFFFFF - at) for at in range(70)]
    randoms = [(RANDOM, number) for number in range(9000, 9100)]
    missions = randoms + listed + randoms
    book = book_of([win_of(name, *mission) for mission in missions for name in range(8)])
    assert [book.medals(7, mission) for mission in listed] == [ALL] * 64 + [0] * 6
    assert len(book.pack()) < 1024
