"""Matches played through the keys, picking items by their labels."""

import json

import pytest

from handheld import dial, name_of, play_until, record, state, statements, turn_until
from sim.entry import ROOT
from sim.handheld.player import TITLES


@pytest.mark.parametrize("dice", ["device", "real"])
@pytest.mark.parametrize("mode", ["table", "tracked"])
@pytest.mark.parametrize("game", TITLES)
def test_a_whole_match_ends_as_its_record_does(switch_on, game, mode, dice):
    player = switch_on()
    player.start(game, {"Mode": mode, "Dice": dice})
    player.play()
    end = state(player)
    assert end["over"]
    assert player.sees(f"{name_of(player, end['winner'])} wins!" if end["winner"] else "A draw")
    assert player.machine.flash.erases == 0


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("jets", {"Players": 4, "Player B": "ace", "Player C": "rookie"}),
        ("jets", {"Player A": "rookie", "Player B": "ace"}),
        ("biplanes", {"Players": 6, "Plane B": "ace", "Plane F": "rookie"}),
        ("baron", {"Beagle": "ace"}),
        ("baron", {"Baron": "rookie"}),
        ("solo", {"Mode": "tracked", "Level": "hard"}),
    ],
)
@pytest.mark.slow
def test_pilots_and_more_players(switch_on, game, settings):
    player = switch_on()
    player.start(game, settings)
    player.play()
    assert state(player)["over"]
    assert "mode table" not in record(player)


@pytest.mark.parametrize(
    "keys", sorted((ROOT / "tests" / "keys").glob("*.keys")), ids=lambda p: p.stem
)
@pytest.mark.slow
def test_the_recorded_matches_still_reach_their_end(tallyho, tmp_path, keys):
    status, screen, _ = tallyho("run", "--keys", keys, "--seed", 7, "--state", tmp_path)
    assert (status, screen.split("  ")[0]) == (0, "Game over")


def test_the_designers_example(switch_on, monkeypatch):
    """L45 2x, range 1, 4 5 2 against 3: two damage."""
    faces = []
    monkeypatch.setattr("os.urandom", lambda count: bytes([faces.pop(0) - 1 if faces else 0]))
    player = switch_on(seed=None)
    player.start("jets")
    dial(player, "L45-2", "F1")
    dial(player, "F1", "F1")
    faces += [6, 1, 4, 5, 2, 3]
    player.press("right", "up")
    assert player.sees("Amber: A1 F38") and player.sees("L45-2")
    player.press("up")
    turn_until(player, "B2 T009", "down")
    player.press("right")
    assert player.sees("3 v 1")
    assert player.sees("69%")
    player.press("a")
    assert player.sees("2 hits") and player.sees("0 blocks") and player.sees("2 damage")
    assert record(player).splitlines()[-3:] == ["fire B2 1", "roll 4 5 2", "roll 3"]


def test_play_starts_within_five_presses(switch_on):
    player = switch_on()
    player.press("a", "a", "right")
    assert player.sees("Set the dial")


def test_a_jets_activation_with_a_shot_takes_at_most_eight_presses(switch_on):
    player = switch_on()
    player.start("jets")
    play_until(player, "Move which?")
    before = len(player.keys)
    player.press("down", "up", "down", "right", "right", "a")  # the furthest target and range
    play_until(player, "Move which?")
    assert len(statements(player, "fire")) == 1
    assert len(player.keys) - before <= 8


def test_a_rematch_and_the_next_setup_keep_the_settings(switch_on):
    player = switch_on()
    player.start("biplanes", {"Players": 3})
    player.play()
    player.pick("Rematch")
    assert [piece["hp"] for piece in state(player)["pieces"].values()] == [4, 4, 4]
    player.press("power")
    player.pick("Biplanes")
    assert player.sees("Players  <3>")


def test_conflicting_settings_are_explained(switch_on):
    player = switch_on()
    player.pick("Jets", "More settings")
    player.set("Zone", 40)
    player.press("b")
    player.pick("Start")
    assert "zone must be from 50 to 225" in player.machine.text().replace("\n", " ")


def test_physical_dials_are_not_asked_for(switch_on):
    player = switch_on()
    player.pick("Jets", "More settings")
    player.set("Dials", "physical")
    player.press("b")
    player.pick("Start")
    player.play()
    assert state(player)["over"]
    assert statements(player, "dial") == []


def test_deploying_by_hand_refuses_a_place_outside_the_zone(switch_on):
    player = switch_on()
    player.start("jets", {"Mode": "tracked"})
    player.pick("By hand", "A2")
    player.press("hold-right", "hold-right", "a", "a")
    assert player.sees("outside")
    assert statements(player, "place") == []
    player.press("b", "hold-left", "hold-left", "up", "a", "right", "a")
    assert statements(player, "place") == ["place A2 529 50 45"]


def test_a_fighter_can_be_edited_and_the_match_keeps_it(switch_on):
    player = switch_on()
    player.pick("Jets", "Squads", "A1", "Stats")
    player.set("HP", 9)
    player.press("a")
    player.pick("A1", "Name")
    player.press("up", "a")
    player.pick("A1", "Dial", "L90-3")
    player.press("b")
    player.pick("Blue")
    player.press("b")
    player.pick("Start")
    fighters = statements(player, "fighter")
    assert len(fighters) == 5
    assert fighters[0].startswith("fighter A1 G38 hp 9 atk 2")
    assert "L90-3" in fighters[0]
    assert fighters[2].startswith("fighter B1 F38 hp 9")


def test_a_players_roster_is_used_and_shown_as_near_as_the_font_allows(switch_on):
    roster = ROOT / "tests" / "cases" / "rosters" / "unicode-text.csv"
    player = switch_on(settings={"TALLYHO_FIGHTERS": roster})
    player.start("jets")
    play_until(player, "Move which?")
    assert player.sees("Mirage E")
    assert '"Mirage É"' in record(player)


@pytest.mark.parametrize(
    ("setting", "name", "text", "cause"),
    [
        ("FIGHTERS", "fighters.csv", "name,hp,atk,def,dial\nÉclair,4,2,2,F1 Z9\n", "Z9"),
        ("CARD", "card.txt", "side front\npath f1 nowhere\n", "f1"),
    ],
)
def test_a_bad_file_gets_a_screen_and_the_built_in_one(
    switch_on, tmp_path, setting, name, text, cause
):
    (tmp_path / name).write_text(text, encoding="utf-8")
    player = switch_on(settings={f"TALLYHO_{setting}": tmp_path / name})
    if setting == "CARD":
        player.start("solo", {"Mode": "tracked"})
    else:
        player.pick("Jets")
    assert all(player.sees(part) for part in (name, "Line 2", cause))
    player.press("a")
    player.pick("Use the built-in")
    assert player.sees("Start")


@pytest.mark.parametrize(
    ("game", "settings", "at"),
    [
        ("jets", {"Player B": "rookie"}, "Set the dial"),
        ("biplanes", {"Plane B": "rookie"}, "v Roll"),
        ("baron", {"Baron": "rookie"}, "< Move"),
        ("solo", {"Mode": "tracked"}, "Keep"),
    ],
)
def test_a_hint_changes_nothing(switch_on, game, settings, at):
    player = switch_on()
    player.start(game, settings)
    play_until(player, at)
    before = record(player)
    player.menu("Hint")
    assert player.sees("The ace's hint")
    assert len(player.machine.transcript.lines()) >= 4  # title, choice, reason, key
    player.press("a")
    assert player.sees(at)
    assert record(player) == before


def test_no_hint_between_humans(switch_on):
    player = switch_on()
    player.start("baron", {"Mode": "tracked"})
    player.press("hold-b")
    assert not player.sees("Hint")


def test_a_pilots_turn_waits_for_a_key(switch_on):
    player = switch_on()
    player.start("biplanes", {"Plane A": "rookie", "Plane B": "rookie"})
    play_until(player, "Dispute")
    before = json.dumps(state(player))
    player.machine.run(30_000)
    assert json.dumps(state(player)) == before


def test_edits_outlast_the_menu_but_not_a_deal_from_a_new_roster(switch_on):
    player = switch_on()
    player.pick("Jets", "Squads", "A1", "Stats")
    player.set("HP", 9)
    player.press("a", "b", "power")
    player.pick("Jets", "Squads")
    player.press("right", "left")
    assert player.sees("A1 F38  9")
    roster = ROOT / "tests" / "cases" / "rosters" / "clean.csv"
    player = switch_on(player.machine.flash, settings={"TALLYHO_FIGHTERS": roster})
    player.pick("Jets", "Deal afresh", "Squads")
    assert player.sees("A1 Mirage E  4")
