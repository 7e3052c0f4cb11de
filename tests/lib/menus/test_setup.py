"""The setup screen and its pages, judged by the record of the match that they start."""

import pytest

from engine import GAMES
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.blurbs import describe_ability, describe_weapon
from engine.jets.squads import points
from engine.setup import Setup
from handheld import record, statements
from saves.matches import read_match
from saves.store import Store
from sim.entry import ROOT
from sim.handheld.player import TITLES

OLD_ROSTER = "name,hp,atk,def,dial\nKite,4,2,1,F1 F2\nOwl,3,3,1,F1 L45-1\n"


def saved_setup(player):
    store = Store(player.machine.flash)
    return read_match(store, store.latest())[0]


def read_all(player):
    """The words of a message, which is then closed."""
    words = []
    while True:
        lines = player.machine.transcript.lines()
        words += lines[1:-1]
        player.press("a")
        if "[A] More" not in lines[-1]:
            return " ".join(words)


def on_page(player, page, values):
    player.pick(*page)
    for label, value in values.items():
        player.set(label, value)
    player.press(*["b"] * len(page))


@pytest.mark.parametrize("game", GAMES)
def test_a_on_any_value_explains_it_and_changes_nothing(switch_on, game):
    explained = {line.partition(":")[0] for line in (ROOT / "lib/data/settings.txt").open()}
    assert {setting.name.capitalize() for setting in Setup(game).settings} <= explained
    player = switch_on()
    player.pick(TITLES[game])
    player.point_at("Mode")
    before = player.machine.text()
    assert before.endswith("[B] Back  [A] Explain")
    player.press("a")
    assert "you need nothing else" in read_all(player)
    assert player.machine.text() == before


def test_a_new_setup_of_jets_bumps_back_and_house_rules_reach_the_record(switch_on):
    player = switch_on()
    player.pick("Jets")
    player.set("Mode", "tracked")
    on_page(player, ["More"], {"Rounds": 2, "Dials": "physical"})
    player.pick("Start")
    assert {"bump back", "rounds 2", "dials physical"} <= set(record(player).splitlines())
    player.play()
    assert player.sees("Round 2 was the last")


def test_people_beat_the_computer_as_a_team_and_both_are_logged(switch_on):
    player = switch_on()
    player.pick("Biplanes")
    player.set("Players", 4)
    player.set("Plane A", "veteran")
    player.set("Plane C", "rookie")
    player.pick("Teams", "People v computer")
    player.press("a")
    player.pick("Start")
    assert statements(player, "team") == ["team A C", "team B D"]
    player.menu("Corrections", "Concede", "Veteran")
    player.press("b")
    player.menu("Corrections", "Concede", "Rookie")
    assert player.sees("Blue & Denim")
    player.pick("Home", "Logbook")
    assert player.machine.transcript.lines()[1:3] == ["* Blue  1 - 0", "Denim  1 - 0"]


def test_there_are_always_two_sides(switch_on):
    player = switch_on()
    player.pick("Jets")
    player.set("Players", 3)
    on_page(player, ["Teams"], dict.fromkeys(("Amber", "Blue", "Coral"), "team 1"))
    assert "another side" in read_all(player)
    player.set("Coral", "alone")
    player.press("b")
    assert player.sees("Teams  2 sides")
    player.set("Players", 2)
    player.pick("Start")
    assert statements(player, "team") == [] and statements(player, "fighter")


def test_a_handicap_is_one_players_and_outlasts_a_visit_to_the_squads(switch_on):
    player = switch_on()
    player.pick("Jets")
    on_page(player, ["More", "Handicaps"], {"Blue": "6 5"})
    player.pick("Squads")
    player.press("right", "left", "b")
    player.pick("Start")
    assert [[one.hp for one in squad] for squad in saved_setup(player).squads] == [[4, 3], [6, 5]]
    player.press("power")
    player.pick("Biplanes")
    on_page(player, ["More", "Handicaps"], {"Amber": 7})
    player.pick("Start")
    assert statements(player, "barrels") == ["barrels A 7"]


@pytest.mark.parametrize(
    ("game", "seat", "kind"), [("jets", "Player B", "ace"), ("biplanes", "Plane B", "human")]
)
def test_only_in_jets_does_a_pilot_keep_its_seat_in_table_mode(switch_on, game, seat, kind):
    player = switch_on()
    player.pick(TITLES[game])
    player.set(seat, "ace")
    assert player.sees("<on screen>")
    player.set("Mode", "table")
    assert player.sees(f"{seat}  <{kind}>")


def test_a_card_of_the_players_own_is_the_one_that_a_setup_opens_on(switch_on):
    player = switch_on()
    player.start("solo", {"Mode": "table", "Card": "canyon"})
    player = switch_on(
        player.machine.flash, settings={"TALLYHO_CARD": ROOT / "tests/cases/card.txt"}
    )
    player.pick("Beagle solo")
    assert player.sees("Card  <own>")
    player.set("Card", "patrol")


def test_a_built_in_card_is_chosen_by_name(switch_on):
    player = switch_on()
    player.pick("Beagle solo")
    assert player.sees("Card  <patrol>")
    player.press("b")
    player.start("solo", {"Mode": "tracked", "Level": "medium", "Card": "canyon"})
    assert {"level medium", "card canyon"} <= set(record(player).splitlines())


def test_a_deal_asks_once_and_gives_squads_of_the_points_shown(switch_on):
    player = switch_on()
    player.pick("Jets")
    player.set("Rules", "advanced")
    player.pick("Squads", "Deal")
    before = player.machine.flash.image
    player.press("a", "a")
    player.pick("Deal")
    first = player.machine.text()
    player.press("a")
    shown = player.machine.text()
    assert shown != first and player.machine.flash.image == before
    player.press("b")
    player.pick("Start")
    totals = [points(squad) for squad in saved_setup(player).squads]
    assert f"Points: {totals[0]} v {totals[1]}" in shown
    assert abs(totals[0] - totals[1]) <= 1


def test_arms_are_explained_from_their_rows_and_can_be_changed(switch_on):
    player = switch_on()
    player.pick("Jets")
    player.set("Rules", "advanced")
    player.pick("Squads")
    for row in range(1, len(ABILITIES)):
        weapon = min(row, len(WEAPONS) - 1)
        player.pick("A1", "Stats")
        player.set("Weapon", WEAPONS[weapon].name)
        player.set("Ability", ABILITIES[row].name)
        player.press("a", "a", "a")
        text = read_all(player)
        assert describe_weapon(weapon) in text and describe_ability(row) in text
        player.press("b")
    player.press("b")
    player.pick("Start")
    assert "weapon turret ability armoured" in statements(player, "fighter")[0]


@pytest.mark.parametrize(
    ("roster", "flown"),
    [
        (OLD_ROSTER.replace("dial", "dial,weapon").replace("L45-1", "L45-1 U1,cannon"), "Owl"),
        (OLD_ROSTER + "Wren,2,2,2,F1\n", "Owl"),
    ],
    ids=["armed", "longer"],
)
def test_squads_outlast_a_roster_that_only_gains(switch_on, tmp_path, roster, flown):
    file = tmp_path / "fighters.csv"
    file.write_text(OLD_ROSTER)
    player = switch_on(settings={"TALLYHO_FIGHTERS": file})
    player.pick("Jets", "Squads")
    player.press("right", "b")
    file.write_text(roster)
    player.press("power")
    player.start("jets")
    first = saved_setup(player).squads[0][0]
    assert (first.name, bool(first.weapon)) == (flown, "cannon" in roster)


def test_a_weapon_taken_off_stays_off_through_a_power_cut_and_a_longer_roster(switch_on, tmp_path):
    (file := tmp_path / "fighters.csv").write_text(
        "name,hp,atk,def,dial,weapon\nOwl,3,3,1,F1,cannon\n"
    )
    player = switch_on(settings={"TALLYHO_FIGHTERS": file})
    player.pick("Jets")
    player.set("Rules", "advanced")
    player.pick("Squads", "A1", "Stats")
    player.set("Weapon", "none")
    player.press("a", "power")
    file.write_text(file.read_text() + "Wren,2,2,2,F1,\n")
    player.pick("Jets", "Start")
    setup = saved_setup(player)
    assert setup.is_advanced() and not setup.squads[0][0].weapon


@pytest.mark.parametrize(("answer", "flown"), [("Keep them", "Owl"), ("Deal afresh", "Kite")])
def test_the_players_say_whether_squads_outlast_a_changed_roster(
    switch_on, tmp_path, answer, flown
):
    file = tmp_path / "fighters.csv"
    file.write_text(OLD_ROSTER)
    player = switch_on(settings={"TALLYHO_FIGHTERS": file})
    player.pick("Jets", "Squads")
    player.press("right", "b")
    file.write_text(OLD_ROSTER.replace("Owl,3", "Owl,5"))
    player.press("power")
    player.pick("Jets", answer, "Start")
    assert saved_setup(player).squads[0][0].name == flown


@pytest.mark.parametrize(
    "rows",
    [
        ["Teams"],
        ["Squads"],
        ["Squads", "Deal"],
        ["Squads", "A1", "Name"],
        ["Squads", "A1", "Stats"],
        ["Squads", "A1", "Dial"],
        ["More"],
        ["More", "Names"],
        ["More", "Handicaps"],
    ],
    ids=" ".join,
)
def test_a_doubled_a_changes_nothing(switch_on, rows):
    records = []
    for visited in ([], rows):
        player = switch_on()
        player.pick("Jets")
        player.set("Players", 3)
        player.set("Player C", "rookie")
        player.pick(*visited)
        player.press(*["a"] * bool(visited))
        for _ in range(3):
            player.press(*["b"] * (not player.machine.text().startswith("Jets")))
        player.pick("Start")
        records.append(record(player))
    assert records[0] == records[1]


@pytest.mark.parametrize(
    ("game", "needs"), [("jets", "pieces"), ("biplanes", "pieces"), ("baron", "card")]
)
def test_a_match_says_what_must_be_printed_before_it_starts(switch_on, game, needs):
    player = switch_on()
    player.pick(TITLES[game])
    rows = player.machine.transcript.lines()[1:3]
    assert rows == [f"* Start  needs printed {needs}", "Mode  <with pieces>"]
    player.press("down", "right")
    assert player.machine.transcript.lines()[1:3] == ["Start", "* Mode  <on screen>"]


def test_solo_starts_on_the_screens_own_card(switch_on):
    player = switch_on()
    player.press("down", "down", "down", "a")
    assert player.sees("on screen") and not player.sees("printed")
    player.press("a")
    assert player.sees("Pick a space") and "mode table" not in record(player)
