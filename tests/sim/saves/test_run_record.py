"""`tallyho run --record`."""

import io
import random

import pytest

from engine.match import Match
from engine.record.writer import write_record
from handheld import record_of
from matches import CASES, GAMES_AND_MODES, case_card, random_action, random_setup
from saves.logbook import Logbook
from saves.matches import read_match
from saves.setups import last_setup, pack_fighter
from saves.store import Store
from sim.handheld.flash import Flash
from sim.inputs.records import read_record
from sim.saves.taking_up import read_match as read_file
from sim.saves.taking_up import with_match

JETS = "game jets\nmode table\nfighter A1 F38\nfighter B1 F38\n"
ROUND = "dial A1 F1\ndial B1 F1\nroll 5 2\nmove A1\nclear\npass\nmove B1\nclear\npass\n"
BIPLANES = "game biplanes\nmode table\nclear\npass\n"


@pytest.fixture
def take_up(tallyho, tmp_path):
    def run(text, keys="", *options):
        (tmp_path / "match.txt").write_text(text)
        (tmp_path / "keys").write_text(keys)
        keyed = ("--keys", tmp_path / "keys")
        return tallyho(
            "run", "--record", tmp_path / "match.txt", "--state", tmp_path, *keyed, *options
        )

    return run


@pytest.fixture
def flash(tmp_path):
    return lambda: Flash(tmp_path / "flash.bin")


def exported(flash, game=None):
    return record_of(flash, "--card", str(CASES / "card.txt"), *(["--game", game] if game else []))


def test_the_keys_start_at_the_next_decision(take_up, flash):
    status, screen, error = take_up(BIPLANES, "down")
    assert (status, error, "TALLYHO" in screen) == (0, "", False)
    assert exported(flash()).count("clear") == 2


def test_a_header_is_enough_and_the_files_are_used(take_up, flash, tmp_path):
    (tmp_path / "own.csv").write_text("name,hp,atk,def,dial\nKite,5,1,1,F1\n")
    assert take_up(JETS.replace("F38", "Kite"), "", "--fighters", tmp_path / "own.csv")[0] == 0
    assert "Kite hp 5" in exported(flash())
    status, screen, _ = take_up("game baron", "", "--card", CASES / "card.txt")
    assert (status, "card has changed" in screen) == (0, False)
    assert exported(flash()).startswith("game baron")


def test_an_unfinished_match_is_kept_and_so_are_other_games(take_up, flash):
    take_up(BIPLANES)
    before = exported(flash())
    assert take_up(JETS)[0] == 0
    image = flash().image
    status, _, error = take_up(JETS + ROUND)
    assert (status, "unfinished jets match" in error, flash().image) == (2, True, image)
    assert exported(flash(), "biplanes") == before


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("\n", 2), ("", 2)])
def test_the_window_asks(take_up, tallyho, flash, tmp_path, monkeypatch, answer, status):
    take_up(JETS)
    (tmp_path / "match.txt").write_text(JETS + ROUND)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("sim.handheld.window.Window.__init__", lambda window, panel: None)
    monkeypatch.setattr("sim.handheld.window.Window.play", lambda window, machine: None)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert tallyho("run", "--record", tmp_path / "match.txt", "--state", tmp_path)[0] == status
    assert ("move B1" in exported(flash())) == (status == 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (JETS + "move A1\n", "line 5: "),
        ("game jets\nfighter A1 F38\n", "line 2: "),
        ("", "line 1: "),
    ],
)
def test_a_bad_record_changes_nothing(take_up, tmp_path, text, cause):
    status, _, error = take_up(text)
    assert (status, "match.txt: " + cause in error) == (2, True)
    assert not (tmp_path / "flash.bin").exists()


def test_a_foreign_store_is_left_alone(take_up, flash):
    flash()[:] = b"x" * 4096
    status, _, error = take_up(JETS)
    assert (status, "foreign" in error, flash().image) == (2, True, b"x" * 4096)


def test_a_finished_match_shows_its_result_and_stays_out_of_the_logbook(take_up, flash):
    status, screen, _ = take_up(JETS + "concede B\n")
    assert (status, "Game over" in screen) == (0, True)
    assert Logbook(Store(flash())).pack() == b""
    assert take_up(JETS)[0] == 0


def test_a_hidden_dial_takes_the_round_back_but_not_its_dice(take_up, flash, switch_on):
    status, _, error = take_up(JETS + ROUND + "dial A1 F2\ndial B1 ?\nroll 6 1\nmove A1\nclear\n")
    assert (status, "B1, so round 2 goes back" in error) == (0, True)
    assert exported(flash()).endswith(ROUND)
    player = switch_on(flash())
    player.press("a")
    player.play(12)
    assert "roll 6 1" in exported(flash())


def test_a_long_record_becomes_a_snapshot_and_others_keep_their_history(take_up, flash):
    take_up(BIPLANES + "clear\npass\n" * 100)
    before = exported(flash())
    status, screen, error = take_up(JETS + ROUND * 250)
    assert (status, "early history" in error) == (0, True)
    assert read_record(exported(flash())).state.round == 251
    assert exported(flash(), "biplanes") == before


@pytest.mark.parametrize(("game", "mode"), GAMES_AND_MODES)
def test_any_export_can_be_played_on(tmp_path, game, mode):
    for seed in range(40 if game == "jets" else 3):
        rng = random.Random(seed)
        match, length = Match(random_setup(rng, game, mode)), rng.randrange(50)
        snapshot_at = length - rng.randrange(8) if seed % 2 else -1
        for step in range(length):
            if match.state.over or not (match.state.dice_due() or match.state.choices()):
                break
            match.perform(random_action(rng, match.state))
            if step == snapshot_at:
                match.forget_history()
        text = write_record(match)
        (tmp_path / "match.txt").write_text(text)
        record = read_file(tmp_path / "match.txt", None, CASES / "card.txt")
        flash = Flash(image=with_match(Flash().image, record, CASES / "card.txt"))
        if not record.notes:
            assert exported(flash) == text
        store = Store(flash)
        setup, _, log = read_match(store, store.latest())
        setup.card = case_card()
        taken = Match(setup, log)
        taken.catch_up()
        assert taken.state.round == match.state.round
        for _ in range(20):
            if not taken.state.over and (taken.state.dice_due() or taken.state.choices()):
                taken.perform(random_action(rng, taken.state))


def test_fighters_edited_on_the_handheld_outlast_a_record(take_up, tallyho, tmp_path, flash):
    def squads():
        squads = last_setup(Store(flash()).kept, "jets").squads
        return [[pack_fighter(fighter) for fighter in squad] for squad in squads]

    tallyho("run", "--state", tmp_path, "--keys", CASES / "faults/edit-fighter.keys")
    edited = squads()
    assert take_up((CASES / "faults/short-match.txt").read_text())[0] == 0
    assert (squads(), "T009" in exported(flash())) == (edited, True)


def test_people_keep_the_names_that_the_handheld_has_and_are_told_of_others(take_up, flash):
    named = JETS.replace("mode table", 'mode table\nname A "Zoe"\nname B "amber"')
    status, _, error = take_up(named + ROUND)
    assert (status, error.count("\n"), "Zoe plays as Blue" in error) == (0, 1, True)
    assert 'name A "Blue"\nname B "Amber"' in record_of(flash(), with_names=True)
