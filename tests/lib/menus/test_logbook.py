"""Results are counted once, whatever happens after them; and each game keeps its own match."""

import pytest

from engine import GAMES
from engine.actions import CONCEDE
from engine.packing import pack
from handheld import record, state
from saves.journal import entry
from saves.logbook import Logbook
from saves.store import RESULT, Store
from sim.entry import ROOT
from sim.handheld.flash import Flash
from sim.handheld.keyfile import read_keys
from sim.handheld.player import TITLES

SPARE_RECORD = 60  # a kind that nothing uses


def concede(player, name):
    player.menu("Corrections", "Concede", name)
    assert player.finished


def undo(player):
    player.menu("Undo")
    player.press("a")
    assert not player.finished


def standings(player):
    """From wherever the player is, by way of a power cut; and back to the home screen."""
    player.press("power")
    player.pick("Logbook")
    rows = [line.lstrip("* ").split("  ") for line in player.machine.transcript.lines()[1:-1]]
    player.press("b")
    return dict(row for row in rows if len(row) == 2)


def nearly_fill(flash, leaving):
    store = Store(flash)
    while store.journal.room > leaving:
        room = store.journal.room
        store.keep(SPARE_RECORD, bytes((room % 251, room % 241)))
    return flash


def test_an_empty_logbook_says_how_to_fill_it(switch_on):
    player = switch_on()
    player.press("up", "a")
    assert player.sees("No matches yet")


@pytest.mark.parametrize("cuts", [False, True])
@pytest.mark.parametrize("leave", ["Home", "Rematch", "new match", "erase"])
@pytest.mark.slow
def test_a_match_that_is_finished_three_times_counts_once(switch_on, leave, cuts):
    player = switch_on()
    player.start("biplanes")
    for loser in ("Blue", "Blue"):
        concede(player, loser)
        if cuts:
            assert standings(player) == {"Amber": "1 - 0", "Blue": "0 - 1"}
            player.pick("Resume")
        if leave == "erase":
            player = switch_on(nearly_fill(player.machine.flash, 30))
            player.pick("Resume")
            assert player.machine.flash.erases and player.sees("The save was full")
            player.press("a")
        undo(player)
        if cuts:
            assert standings(player) == {}
            player.pick("Resume")
    concede(player, "Amber")
    if leave == "new match":
        player.press("power")
        player.pick("Biplanes", "Start")
        assert player.sees("Amber: fly")
    else:
        player.pick("Home" if leave == "erase" else leave)
    assert standings(player) == {"Blue": "1 - 0", "Amber": "0 - 1"}
    erases = player.machine.flash.erases
    player = switch_on(nearly_fill(player.machine.flash, 100))
    player.start("biplanes")
    assert player.machine.flash.erases > erases
    concede(player, "Amber")
    assert standings(player) == {"Blue": "2 - 0", "Amber": "0 - 2"}


def test_a_line_has_each_game_and_follows_a_renaming(switch_on):
    player = switch_on()
    player.start("biplanes")
    player.menu("Corrections", "Set")
    player.set("B", 1)
    player.press("a")
    while not player.finished:
        player.press("up" if player.sees("Amber: fly") else "down" if player.sees("v No") else "a")
    player.pick("Home")
    player.start("solo", {"Mode": "table", "Level": "hard"})
    for side, score in (("Baron", 3), ("Amber", 10)):
        player.menu("Corrections", "Set score")
        player.set(side, score)
        player.press("a")
    player.pick("Home", "Beagle solo", "Names")
    player.press("a", "up", "a", "b", "b")
    player.pick("Logbook", "Bmber")
    assert player.machine.transcript.lines()[2:4] == ["Biplanes  1  0  1", "Beagle solo  1  0  0"]
    player.press("b")
    player.pick("Best solo")
    assert player.sees("Best solo: hard") and player.sees("Bmber  3  1")


@pytest.mark.parametrize("room", [3000, 30])
def test_clearing_a_line_asks_first_and_survives_a_cut(switch_on, room):
    player = switch_on()
    player.start("biplanes")
    concede(player, "Blue")
    player.pick("Rematch")
    concede(player, "Blue")
    image = nearly_fill(player.machine.flash, room).image
    player = switch_on(Flash(image=image))
    player.pick("Logbook", "Amber")
    player.press("a", "a")
    assert player.machine.flash.image == image
    player.press("a", "a")
    player.pick("Clear them")
    assert standings(player) == {"Blue": "0 - 2"}
    flash = player.machine.flash
    assert flash.erases == (room == 30)
    for cut in range(0 if flash.erases else len(flash.image.rstrip(b"\xff"))):
        if image[cut] == 0xFF:
            book = Logbook(Store(Flash(image=flash.image[:cut].ljust(len(image), b"\xff"))))
            assert [book.totals(name, "biplanes")[:2] for name in (0, 1)] == [[2, 0], [0, 2]]
    player.start("biplanes")
    concede(player, "Blue")
    player.pick("Home")
    player = switch_on(nearly_fill(flash, 100))
    assert standings(player) == {"Amber": "1 - 0", "Blue": "0 - 3"}
    player.start("biplanes")
    assert standings(player) == {"Amber": "1 - 0", "Blue": "0 - 3"}


def test_the_key_file_of_a_finished_match_starts_a_new_one(switch_on):
    player = switch_on(seed=1)
    player.press(*read_keys(str(ROOT / "tests/cases/faults/finished-not-finished.keys")))
    assert not player.sees("New match")
    assert standings(player) == {"Blue": "1 - 0", "Amber": "0 - 1"}


@pytest.mark.parametrize("game", GAMES)
def test_a_cut_just_after_the_last_action_leaves_a_finished_match(switch_on, game):
    player = switch_on()
    player.start(game, {"Mode": "tracked"})
    store = Store(player.machine.flash)
    assert store.note(game, CONCEDE, pack((0,)))
    assert RESULT not in [kind for kind, _ in store.entries(store.slot(game))]
    player.press("power")
    player.pick(TITLES[game], "Start")
    assert not player.sees("New match")
    assert standings(player)["Amber"] == "0 - 1"
    player.pick(TITLES[game], "Start")
    assert "not finished" in " ".join(player.machine.transcript.lines())


def test_so_does_a_version_1_store_that_was_never_closed(switch_on):
    image = bytes.fromhex((ROOT / "tests/saved/v1-biplanes.hex").read_text()).rstrip(b"\xff")
    image += entry(CONCEDE, pack((0,)), len(image))
    player = switch_on(Flash(image=image.ljust(4096, b"\xff")))
    assert state(player)["over"]
    player.pick("Biplanes", "Start")
    assert not player.sees("New match")
    assert not state(player)["over"]


def test_four_matches_are_kept_resumed_and_exported_apart(switch_on, tallyho, tmp_path):
    player, records = switch_on(Flash(tmp_path / "flash.bin")), {}

    def resume(game):
        player.press("power")
        while not player.sees(f"* Resume  {TITLES[game]}"):
            assert player.sees("* Resume")
            player.press("down")
        player.press("a")

    for game in GAMES:
        player.start(game)
        player.play(5)
        records[game] = record(player, with_names=True)
        player.press("power")
    for game in GAMES:
        resume(game)
        player.play(6)
        before = records[game].partition(" ?\n")[0]  # a dial may have been revealed since
        now = record(player, with_names=True)
        assert now.startswith(before) and now != records[game]
        records[game] = record(player, with_names=True)
        for other in GAMES:
            assert tallyho("export", "--state", tmp_path, "--game", other)[1] == records[other]
