"""The table tools."""

import pytest

from engine.dice import seeded
from handheld import record
from sim.handheld.player import TITLES


def test_the_tray_counts_its_dice_and_the_fairness_screen_all_of_them(switch_on):
    player = switch_on()
    player.pick("Table tools", "Dice tray")
    player.press("left", "left", "left", "a")
    faces = seeded(7).roll(12)
    odd = sum(face % 2 for face in faces)
    assert player.sees(f"4+: {sum(face >= 4 for face in faces)}  Odd {odd}  Even {12 - odd}")
    player.press("b")
    player.pick("Are the dice fair?")
    assert player.sees("  ".join(str(faces.count(face)) for face in range(1, 7)))
    assert player.sees("Fair: 2.0 each")


@pytest.mark.parametrize(
    ("game", "values", "shown"),
    [
        ("Jets", {"Atk": 2, "Def": 1, "Range": 1, "HP": 2}, ["Hit 69%", "Kill 31%"]),
        ("Jets", {"Atk": 6, "Def": 0, "Range": 1}, ["Hit 99%"]),
        ("Biplanes", {"Shots": 3, "Barrels": 3}, ["Hit 88%", "Kill 13%"]),
        ("Beagle & Baron", {"Paths": 1}, ["Shot 42%", "Dive 67%"]),
        ("Beagle solo", {"Dice": 2}, ["Number 31%", "Even, odd 75%"]),
    ],
)
def test_the_odds_explorer(switch_on, game, values, shown):
    player = switch_on()
    player.pick("Table tools", "Odds", game)
    for label, value in values.items():
        player.set(label, value)
    assert all(player.sees(text) for text in shown)


def test_counters_are_kept(switch_on):
    player = switch_on()
    player.pick("Table tools", "Counters")
    player.set("Counter B", 3)
    player.press("b", "power")
    player.pick("Table tools", "Counters")
    assert player.sees("Counter B  <3>")


@pytest.mark.parametrize(
    ("ahead", "right", "call"),
    [(114, 0, "Range 2, 74 mm"), (195, 0, "Out of range by 5 mm"), (60, 104, "Out of arc by 3 mm")],
)
def test_the_arc_and_range_check(switch_on, ahead, right, call):
    player = switch_on()
    player.pick("Table tools", "Arc and range")
    player.set("Ahead", ahead)
    player.set("Right", right)
    assert player.sees(call)


@pytest.mark.parametrize("title", TITLES.values())
def test_the_rules_can_be_read_to_the_end(switch_on, title):
    player = switch_on()
    player.pick("Table tools", "Rules", title)
    read = ""
    for _ in range(50):
        player.press("a")
        read += player.machine.text()
    assert "Our rulings" in read
    assert "silent" in read


def test_tools_inside_a_match_leave_it_alone(switch_on):
    player = switch_on()
    player.start("baron")
    player.play(4)
    before = record(player)
    player.menu("Table tools", "Dice tray")
    player.press("a", "b", "b", "b")
    assert record(player) == before
    assert player.sees("bone")
