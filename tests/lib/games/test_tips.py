"""The way into the lesson, what it says of what happened, and the tips of a first match."""

import re

import pytest

from handheld import in_every_start, play_until, record, statements
from sim.handheld.player import TITLES

STILL = {"TALLYHO_MOTION": 0}
POINTER = "Learn to fly: press >"


def tips_in(player, screens=2000, until=None):
    """Play on, and give the text of each tip."""
    player.reads_tips, tips = True, []
    for _ in range(screens):
        if player.finished or until and player.sees(until):
            break
        tips += [player.machine.text()] * player.is_at_tip
        player.answer()
    return tips


def titles(tips):
    return [tip.partition("  Tip")[0] for tip in tips]


def fly_lesson(player, *maneuvers):
    """Dial these in turn. Give the tips that followed."""
    player.press("right", "a")
    tips = []
    for maneuver in maneuvers:
        player.turn_dial_to(maneuver)
        player.reads_tips = True
        player.press("a")
        tips += tips_in(player, until="Set the dial")
    return tips


def load_dice(monkeypatch, least):
    """Every roll shows this face and the next, in turn."""

    def load(module):
        module.Chance.roll = lambda self, dice: [least + at % 2 for at in range(dice)]

    in_every_start(monkeypatch, "engine.dice", load)


def concede(player):
    player.menu("Corrections", "Concede", "Amber")
    play_until(player, "Game over")


def test_a_new_handheld_is_two_presses_from_the_lesson(switch_on):
    player = switch_on()
    home, player.reads_tips = player.machine.text(), True
    assert POINTER in home
    player.press("right", "b")
    assert player.machine.text() == home
    player.press("right", "a")
    assert "First Flight" in record(player) and player.sees("Plan a move")
    player.press("a", "b")
    assert player.sees("Plan a move")


def test_the_pointer_goes_once_a_match_is_finished(switch_on):
    player = switch_on()
    player.start("biplanes")
    player.press("power")
    assert player.sees(POINTER)
    player.pick("Resume")
    concede(player)
    player.press("power", "right")
    assert player.sees("TALLYHO") and not player.sees(POINTER)


@pytest.mark.parametrize(("least", "is_miss"), [(1, True), (5, False)])
def test_the_lesson_tells_of_a_miss_and_of_the_balloon_that_is_left(
    switch_on, monkeypatch, least, is_miss
):
    load_dice(monkeypatch, least)
    tips = fly_lesson(switch_on(settings=STILL), "F2")
    assert ("You missed" in titles(tips)) == ("The balloon is ahead" in tips[-1]) == is_miss


def test_the_lesson_never_advises_flying_into_the_balloon(switch_on, monkeypatch):
    load_dice(monkeypatch, 1)
    advice = fly_lesson(switch_on(settings=STILL), "F3")[-1]
    assert "Try " in advice and not any(name in advice for name in ("F1", "L45-1", "R45-1"))


@pytest.mark.parametrize("seed", [2, 3, 6])
def test_following_the_lessons_advice_does_not_ram_the_trainer(switch_on, seed):
    player = switch_on(settings=STILL | {"TALLYHO_SEED": seed})
    tips = fly_lesson(player, "F2")
    while not player.finished:
        player.turn_dial_to(re.findall(r"Try (\S+)[.:,]", "".join(tips))[-1])
        player.press("a")
        tips += tips_in(player, until="Set the dial")
    assert "The trainer is" in "".join(tips) and "A collision" not in titles(tips)


def test_advice_that_gives_no_shot_at_the_balloon_ahead_says_so(switch_on, monkeypatch):
    load_dice(monkeypatch, 1)
    assert "fly past it" in fly_lesson(switch_on(settings=STILL), "F2")[-1]


@pytest.mark.parametrize(
    ("maneuvers", "told"),
    [
        (["L90-2"], "You had no shot"),
        (["L90-2"], "Mind the edge"),
        (["L90-2", "F3"], "Off the edge"),
        (["L45-1"], "The balloon is to your right"),
    ],
)
def test_the_lesson_follows_what_was_flown(switch_on, maneuvers, told):
    assert told in "".join(fly_lesson(switch_on(settings=STILL), *maneuvers))


def test_the_lesson_tells_of_a_collision(switch_on, monkeypatch):
    load_dice(monkeypatch, 1)
    tips = fly_lesson(switch_on(settings=STILL), "F3", "F1")
    assert "A collision" in titles(tips)


def test_with_pieces_the_lesson_has_its_written_tips(switch_on):
    player = switch_on(settings=STILL)
    player.start_mission("First Flight", {"Mode": "table"})
    play_until(player, "Round 1: a tip")
    assert player.tips_passed == 0


@pytest.mark.parametrize("mode", ["table", "tracked"])
@pytest.mark.parametrize("game", ["biplanes", "baron", "solo"])
def test_a_names_first_match_has_each_tip_once_and_its_second_none(switch_on, game, mode):
    player = switch_on(settings=STILL)
    player.reads_tips = True
    player.start(game, {"Mode": mode})
    tips = tips_in(player, 14)
    assert 2 <= len(tips) == len(set(tips))
    tips_in(player, until="[A]")
    concede(player)
    player.press("power")
    player.pick(TITLES[game], "Start")
    assert tips_in(player, 14) == []


def test_a_new_name_gets_the_tips_and_a_resumed_match_does_not_repeat_them(switch_on):
    player = switch_on()
    player.start("biplanes")
    concede(player)
    player.press("power")
    player.reads_tips = True
    player.start("biplanes", {"Players": 3})
    assert player.is_at_tip
    player.press("a", "a", "b")
    assert player.is_at_tip and not statements(player, "pass")
    player.press("a", "a", "a", "power", "a")
    assert player.sees("Blue: fly B")


def test_b_on_a_tip_brings_back_the_shot_that_it_explains(switch_on):
    player = switch_on()
    player.start("biplanes")
    player.reads_tips = True
    player.press("up")
    shot = player.machine.text()
    player.press("a")
    assert player.sees("Why it missed" if "Dodged!" in shot else "Lose them all")
    player.press("b")
    assert player.machine.text() == shot


def test_a_hint_with_no_words_of_its_own_names_the_player(switch_on, monkeypatch):
    def silence(module):
        module.describe = lambda table, action: ""

    in_every_start(monkeypatch, "games.baron.extras", silence)
    player = switch_on(settings=STILL)
    player.start("baron", {"Baron": "rookie"})
    player.menu("Hint")
    assert player.machine.transcript.lines()[1].startswith("Amber")
