"""What players and fighters are called, through the keys."""

import re

import pytest

from engine.jets.fighters import Fighter
from saves.store import NAMES, Store
from sim.entry import ROOT
from sim.handheld.flash import Flash

FAULTS = ROOT / "tests" / "cases" / "faults"
WIDEST = [f"WWWWWWW{last}" for last in "WMwmVXYT"]


def open_names(player, title="Jets"):
    player.pick(title, *(("More", "Names") if title in ("Jets", "Biplanes") else ("Names",)))


def seated(player):
    lines = player.machine.transcript.lines()[1:-1]
    return [line.rpartition("<")[2].rstrip(">") for line in lines]


def with_names(names):
    flash = Flash()
    assert Store(flash).keep(NAMES, ",".join(names).encode())
    return flash


def test_a_name_is_picked_respelt_and_kept(switch_on):
    player = switch_on()
    open_names(player)
    assert seated(player) == ["Amber", "Blue"]
    player.press("right", "a", "up", "a")
    assert seated(player) == ["Doral", "Blue"]
    player.press("b", "b")
    player.pick("Start")
    assert player.sees("Doral")
    player.press("power")
    player.pick("Resume")
    assert player.sees("Doral")


def test_a_name_is_cleared_in_two_presses(switch_on):
    player = switch_on()
    open_names(player)
    player.press("a", "left")
    assert player.sees("* Clear all") and player.sees("[A] Clear")
    player.press("a", "up", "right", "down", "a")
    assert seated(player) == ["Az", "Blue"]
    player.press("a", "left", "a", "b")
    assert seated(player) == ["Az", "Blue"]


def test_no_name_is_in_two_seats_even_when_more_players_join(switch_on):
    player = switch_on()
    open_names(player, "Biplanes")
    for key in ["right"] * 9 + ["down", "left", "left", "left", "left"]:
        player.press(key)
        assert len(set(seated(player))) == 2
    player.press("b", "b")
    player.set("Players", 5)
    player.pick("More", "Names")
    assert len(set(seated(player))) == 5


@pytest.mark.parametrize(
    ("names", "key", "why"),
    [
        ("A,Bo", "down", "at least one letter"),
        ("AO,bo", "up", "already"),
        ("Bce,Bo", "down", "pilot"),
    ],
)
def test_a_blank_or_taken_name_is_refused(switch_on, names, key, why):
    player = switch_on(with_names(names.split(",") + WIDEST[:6]))
    before = player.machine.flash.image
    open_names(player, "Beagle solo")
    player.press("a", key, "a")
    assert why in " ".join(player.machine.transcript.lines())
    player.press("a", "b")
    assert seated(player) == names.split(",")[:1]
    assert player.machine.flash.image == before


def test_pilots_of_a_kind_are_told_apart(switch_on):
    player = switch_on()
    player.start(
        "biplanes", {"Players": 4, "Plane B": "ace", "Plane C": "rookie", "Plane D": "ace"}
    )
    player.menu("Corrections", "Concede")
    assert player.machine.transcript.lines()[2:6] == ["Amber", "Ace B", "Rookie", "Ace D"]


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("jets", {"Mode": "table"}),
        ("jets", {"Players": 4, "Dice": "real"}),
        ("biplanes", {"Mode": "tracked"}),
        ("biplanes", {"Dice": "real"}),
        ("baron", {"Mode": "tracked"}),
        ("baron", {"Dice": "real"}),
        ("baron", {"Beagle": "rookie", "Baron": "rookie"}),
        ("solo", {}),
    ],
)
def test_the_widest_names_fit_every_screen(switch_on, game, settings):
    """The fixture fails on any text that is clipped or overprinted."""
    player = switch_on(with_names(WIDEST))
    player.start(game, settings)
    screens = []
    while not player.finished and len(screens) < 90:
        screens.append(player.machine.text())
        player.answer()
    while not player.finished:
        player.menu("Corrections", "Concede")
        player.press("up", "a")
    screens.append(player.machine.text())
    player.pick("Luck")
    assert player.sees("'s luck")
    assert game == "solo" or any("WWWWWWWW" in text or "Rookie 2" in text for text in screens)
    player.press("b")
    player.pick("Home", "Logbook")
    player.press("a", "a")


def test_the_widest_names_fit_when_the_last_two_seats_roll_for_the_initiative(switch_on):
    player = switch_on(with_names(WIDEST))
    player.start("jets", {"Players": 4, "Dice": "real"})
    for name in WIDEST[:2]:
        player.menu("Corrections", "Concede", name)
    while not player.sees("Who won?"):
        player.answer()
    assert player.offered()[:2] == ["up", "down"] and player.sees("D: WWWW")


def test_a_wide_name_in_a_title_takes_the_place_of_its_note(switch_on):
    titles = []
    for names in (WIDEST, ["Al", "Bo"] + WIDEST[2:]):
        player = switch_on(with_names(names))
        player.start("jets", {"Mode": "tracked"})
        player.play(1)
        player.menu("Status")
        player.press("a")
        titles.append(player.machine.text().partition("\n")[0])
    assert titles == ["WWWWWWWW sits left", "Al sits left  900 x 900"]


def test_twin_fighters_differ_on_every_screen(switch_on):
    player = switch_on(settings={"TALLYHO_FIGHTERS": FAULTS / "twin-names.csv"})

    def shows_both():
        text = player.machine.text() + "\n"
        return "A2 Squ..II" in text and any(f"A1 Squ..I{end}" in text for end in " \n")

    player.pick("Jets", "Squads")
    assert shows_both()
    player.press("b")
    player.pick("Start")
    player.press("power")
    player.pick("Resume")
    player.menu("Status")
    assert shows_both()


@pytest.mark.parametrize(
    "names",
    [
        ("Squadron Leader Red Falcon Mk I", "Squadron Leader Blue Falcon Mk I"),
        ("Messerschmitt109Emil-late", "Messerschmitt109Fmil-late"),
        ("Eclair", "Éclair", "Èclair", "#1 Eclair"),
        ("零戦", "紫電"),
        ("Thunderbolt", "Thunderbolt II", "Thunderbolt III", "Thu..II", "Thunderbird"),
        tuple(f"WWWWWWWWWWWW {a} WWWWWWWW {b}" for a in "abcd" for b in "abcd"),
    ],
)
def test_twins_of_any_kind_differ_in_any_room(switch_on, names):
    load = switch_on().machine.interpreter.load
    font, narrowest = load("ui.font"), load("games.seat_names").NARROWEST
    fighters = [Fighter(name, 3, 2, 1, (6,)) for name in names]
    load("games.fighter_labels").label_lookalikes(fighters, narrowest)
    for room in range(narrowest, 121, 2):
        shown = {font.fit(fighter.name, room, fighter.label) for fighter in fighters}
        assert len(shown) == len(names), room
        assert max(map(font.width, shown)) <= room


@pytest.mark.parametrize(
    ("setting", "keys"),
    [("TALLYHO_FIGHTERS", "a"), ("TALLYHO_CARD", "down down down a a")],
)
def test_a_setting_that_names_no_file_is_named(
    switch_on, tallyho, tmp_path, monkeypatch, setting, keys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(setting, "lost/mine.txt")
    (tmp_path / "keys").write_text(keys)
    status, out, _ = tallyho("run", "--keys", "keys", "--state", "state")
    assert status == 0
    assert "There is no file lost/mine.txt" in " ".join(out.split())
    monkeypatch.delenv(setting)
    player = switch_on(settings={setting: "lost/mine.txt"})
    player.press(*keys.split())
    assert player.sees("lost/mine.txt")
    player.press("a")
    player.pick("Use the built-in")
    assert not player.sees("mine.txt")


@pytest.mark.parametrize("game", ["jets", "biplanes", "baron", "solo"])
def test_history_and_undo_call_people_by_name(switch_on, game):
    player = switch_on()
    player.start(game)
    player.play(12)
    player.menu("History")
    told = player.machine.text()
    player.press("b")
    player.pick("Undo")
    told += "\n" + player.machine.text()
    assert "Amber" in told or "Blue" in told
    assert not re.search(r"(?m)^([AB]\d?|Beagle) [a-z]+s\b", told)
