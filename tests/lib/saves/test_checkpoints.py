"""A resume from a checkpoint, or one that counts luck, against a replay of the whole log."""

import random

import pytest

from engine.actions import ADJUST, UNDO
from engine.game import Game
from engine.luck import count_luck
from engine.match import Match
from engine.packing import pack
from matches import CASES
from menus.home.catching_up import _replay
from saves.matches import begin, read_match
from saves.store import CHECKPOINT, Store
from sim.handheld.flash import Flash, PowerCut
from sim.saves.stores import open_saver
from stores import jets, play, quiet_action, replayed


def long_match(actions, fighters="ABCDEFGH"):
    saver = open_saver(flash := Flash())
    begin(saver, setup := jets(*fighters))
    saver.match = Match(setup)
    play_until(saver, actions)
    return saver, flash


def play_until(saver, actions):
    rng = random.Random(1)
    while saver.match.played < actions:
        play(saver, quiet_action(saver.match.state, rng))


@pytest.fixture
def performed(monkeypatch):
    """Every action that any state performs."""
    actions, perform = [], Game.perform

    def counted(state, action, measuring=False):
        actions.append(action)
        return perform(state, action, measuring)

    monkeypatch.setattr(Game, "perform", counted)
    return actions


def resumed(flash, performed):
    """The match, and how many actions it took to replay."""
    store = Store(flash)
    whole = replayed(store, "jets")
    setup, _, log = read_match(store, store.latest())
    performed.clear()
    _replay(store, match := Match(setup, log))
    assert (match.state.pack(), match.played) == (whole.state.pack(), whole.played)
    return match, len(performed)


@pytest.mark.parametrize(("actions", "replays"), [(399, 399), (400, 100), (599, 299), (600, 100)])
def test_a_resume_replays_only_what_follows_the_checkpoint(performed, actions, replays):
    assert resumed(long_match(actions)[1], performed)[1] == replays


def test_going_back_after_a_resume_replays_the_start_at_most_once(performed):
    saver, flash = long_match(600)
    match, _ = resumed(flash, performed)
    for length, replays in (599, 19), (510, 10), (450, 450), (430, 30):
        wanted = saver.match.state_at(length).pack()
        performed.clear()
        assert (match.state_at(length).pack(), len(performed)) == (wanted, replays)
    assert count_luck(match) == count_luck(saver.match)


def test_a_checkpoint_of_actions_taken_back_is_passed_over(performed):
    saver, flash = long_match(400)
    saver.match.rewind(299, True)
    saver.note(UNDO, pack((101, 1)))
    assert resumed(flash, performed)[1] == 299
    play(saver, (ADJUST, 0, 1))
    assert resumed(flash, performed)[1] == 300
    play_until(saver, 400)
    assert resumed(flash, performed)[1] == 100


def test_a_torn_checkpoint_leaves_the_one_before(performed):
    saver, flash = long_match(599)
    image, before = flash.image, flash.bytes_programmed
    play(saver, action := quiet_action(saver.match.state, random.Random(1)))
    replays = set()
    for lasts in range(0, flash.bytes_programmed - before, 7):
        saver = open_saver(torn := Flash(image=image))
        saver.match, torn.power_fails_after = replayed(saver.store, "jets"), lasts
        with pytest.raises(PowerCut):
            play(saver, action)
        assert Store(torn).trouble is None
        replays.add(resumed(torn, performed)[1])
    assert replays == {299, 300}


def test_twenty_rounds_of_four_fighters_spend_no_room_on_one():
    saver, _ = long_match(0, "ABCD")
    while saver.match.state.round <= 20:
        play(saver, quiet_action(saver.match.state, shoots=True))
    assert saver.match.played > 400
    assert CHECKPOINT not in saver.store.kept


def test_an_erase_drops_it():
    saver, _ = long_match(400)
    saver.make_room()
    assert CHECKPOINT not in saver.store.kept


@pytest.mark.parametrize(("undone", "is_counted_again"), [(0, False), (21, True)])
def test_a_full_store_is_replayed_once_for_its_resume_and_snapshot(
    performed, undone, is_counted_again
):
    flash = Flash(image=(CASES / "faults" / "full-store.bin").read_bytes())
    saver = open_saver(flash)
    whole = replayed(saver.store, "jets")
    saver.match, _ = resumed(flash, performed)
    for match in whole, saver.match:
        match.rewind(match.played - undone, False)
    performed.clear()
    assert saver.make_room() == ["jets"]
    assert (len(performed) > 100) == is_counted_again
    assert count_luck(saver.match) == count_luck(whole)
    assert count_luck(replayed(Store(flash), "jets")) == count_luck(whole)
