"""A resume from a checkpoint, or one that counts luck, against a replay of the whole log."""

import random
from types import SimpleNamespace

import pytest

from engine.actions import ADJUST, UNDO
from engine.game import Game
from engine.luck import count_luck
from engine.match import Match
from engine.packing import pack
from matches import CASES
from menus.home.catching_up import catch_up
from saves.matches import begin, read_match
from saves.store import CHECKPOINT, Store
from sim.handheld.flash import Flash, PowerCut
from sim.saves.stores import open_saver
from stores import Host, jets, quiet_action, replayed


def long_match(actions, fighters="ABCDEFGH"):
    saver = Host(flash := Flash())
    begin(saver, setup := jets(*fighters))
    saver.match = Match(setup)
    play_until(saver, actions)
    return saver, flash


def play_until(saver, actions):
    rng = random.Random(1)
    while saver.match.played < actions:
        saver.play(quiet_action(saver.match.state, rng))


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
    with pytest.raises(StopIteration) as end:  # with nothing to ask the players
        next(catch_up(SimpleNamespace(store=store), setup, log))
    match = end.value.value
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
    saver.enter(UNDO, pack((101, 1)))
    assert resumed(flash, performed)[1] == 299
    saver.play((ADJUST, 0, 1))
    assert resumed(flash, performed)[1] == 300
    play_until(saver, 400)
    assert resumed(flash, performed)[1] == 100


def test_a_torn_checkpoint_leaves_the_one_before(performed):
    saver, flash = long_match(599)
    image, before = flash.image, flash.bytes_programmed
    saver.play(action := quiet_action(saver.match.state, random.Random(1)))
    replays = set()
    for lasts in range(0, flash.bytes_programmed - before, 7):
        saver = Host(torn := Flash(image=image))
        saver.match, torn.power_fails_after = replayed(saver.store, "jets"), lasts
        with pytest.raises(PowerCut):
            saver.play(action)
        assert Store(torn).trouble is None
        replays.add(resumed(torn, performed)[1])
    assert replays == {299, 300}


def test_twenty_rounds_of_four_fighters_spend_no_room_on_one():
    saver, _ = long_match(0, "ABCD")
    while saver.match.state.round <= 20:
        saver.play(quiet_action(saver.match.state, shoots=True))
    assert saver.match.played > 400
    assert CHECKPOINT not in saver.store.kept


def test_an_erase_drops_it():
    saver, _ = long_match(400)
    saver.make_room()
    assert CHECKPOINT not in saver.store.kept


@pytest.mark.parametrize("undone", [0, 21])
def test_a_full_store_is_replayed_once_for_its_snapshot_and_its_luck(performed, undone):
    flash = Flash(image=(CASES / "faults" / "full-store.bin").read_bytes())
    saver = open_saver(flash)
    whole = replayed(saver.store, "jets")
    whole.rewind(whole.played - undone, False)
    performed.clear()
    saver.make_room("jets", (UNDO, pack((undone, 0))) if undone else None)
    assert saver.take_shrunk() == ["jets"]
    assert whole.played <= len(performed) < whole.played + 100
    assert count_luck(replayed(Store(flash), "jets")) == count_luck(whole)
