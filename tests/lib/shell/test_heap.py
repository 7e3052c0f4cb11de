"""What is loaded when, in a roomy heap and in a tight one. The match must not notice."""

import sys
from types import ModuleType

import pytest

from handheld import play_until
from shell.memory import Heap
from sim.bench.recording import Recorder, recorder

ROOMY, TIGHT, FULL = 100_000, 20_000, 0
SCREENS, DIALS, MOVES = "games.jets.screens", "games.jets.dials.grid", "games.jets.turns"
EVERYTHING = {SCREENS, DIALS, MOVES, "engine.jets.ace"}


@pytest.fixture
def load(monkeypatch):
    """Loads an empty module of ours."""

    def load(name):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))

    return load


def fakes():
    return {name.removeprefix("games.fake_") for name in sys.modules if "games.fake_" in name}


def test_a_loan_unloads_only_our_own_new_modules_even_after_a_fault(load):
    load("games.fake_resident")
    with pytest.raises(ZeroDivisionError), Heap(lambda: ROOMY).borrow():
        load("games.fake_visitor")
        load("a_makers_library")
        raise ZeroDivisionError
    assert fakes() == {"resident"}
    assert "a_makers_library" in sys.modules


@pytest.mark.parametrize(
    ("cost", "left"),
    [
        (5_000, {"rules", "screens", "pilot"}),
        (15_000, {"rules", "screens"}),  # it would fit, but with no room to work in
        (35_000, {"rules"}),
        (500_000, {"rules"}),
    ],
)
def test_only_as_much_gives_way_as_a_loan_needs(load, cost, left):
    heap, cores = Heap(lambda: 80_000 - 20_000 * len(fakes())), []
    for part in ("rules", "screens", "pilot"):
        cores.insert(0, list(sys.modules))
        load("games.fake_" + part)
    heap.spare_all_but(*cores[:2])
    with heap.borrow(cost):
        assert fakes() == left


def test_nothing_gives_way_unless_it_was_offered(load):
    heap, core = Heap(lambda: FULL), list(sys.modules)
    load("games.fake_screens")
    heap.spare_all_but(core)
    heap.spare_all_but()
    with heap.borrow(5_000):
        assert fakes() == {"screens"}


@pytest.mark.parametrize(("at_home", "drops"), [(45_000, [1, 0]), (ROOMY, [])])
def test_buffers_go_once_a_small_heap_has_been_tight(at_home, drops):
    free, dropped = [at_home, TIGHT, at_home], []
    heap = Heap(lambda: free.pop(0))
    heap.buffers.append(lambda: dropped.append(len(free)))
    for _ in range(3):
        heap.tidy()
    assert dropped == drops


def ahead(load, *names, failing=""):
    for name in names:
        if name == failing:
            raise MemoryError
        load("games.fake_" + name)
        yield sys.modules["games.fake_" + name]


@pytest.mark.parametrize(
    ("free", "failing", "left"),
    [(24_000, "", "ab"), (20_000, "", "a"), (24_000, "b", "a"), (24_000, "a", "")],
)
def test_what_was_loaded_ahead_outlasts_the_half_that_is_over(load, free, failing, left):
    heap, core = Heap(lambda: free - 5_000 * len(fakes())), list(sys.modules)
    load("games.fake_old")
    heap.tidy()
    list(heap.load_ahead(ahead(load, "a", "b", "c", failing=failing)))
    heap.turn_over(core)
    assert fakes() == set(left)


def test_no_key_between_the_halves_of_a_round_waits_for_their_code():
    presses = against_the_ace(TIGHT).presses
    turns = [
        (before.modules, wanted)
        for before, press in zip(presses, presses[1:], strict=False)
        for title, wanted in (("Set the dial", DIALS), ("Initiative", MOVES))
        if title in press.title and title not in before.title and "Deploy" not in before.title
    ]
    assert len(turns) > 3
    assert all(wanted in modules for modules, wanted in turns)


def against_the_ace(free_heap, keys=None):
    """Some rounds, with a look at the menu, or else these keys."""
    with recorder(7, pixels=False) as player:
        player.machine.free_heap = free_heap
        player.press("power")  # a heap that was tight at the last boot is still taken to be
        if keys:
            player.press(*keys)
        else:
            player.start("jets", {"Player B": "ace"})
            play_until(player, "Dispute")
            player.menu("History")
            player.press("b", "b")
            player.play(25)
        return player.recording("match")


def test_pilots_and_screens_give_way_in_a_tight_heap_and_the_match_is_the_same():
    roomy = against_the_ace(ROOMY)
    tight, full = (against_the_ace(free, roomy.keys[1:]) for free in (TIGHT, FULL))
    assert roomy.store_after == tight.store_after == full.store_after

    def loaded_at(title):
        """In each heap, when this screen last came to rest."""
        last = max(at for at, press in enumerate(roomy.presses) if title in press.title)
        return [EVERYTHING & one.presses[last].modules for one in (roomy, tight, full)]

    # The moves' code is loaded ahead while players dial, if there is room.
    assert loaded_at("Set the dial") == [EVERYTHING, {SCREENS, DIALS, MOVES}, {SCREENS, DIALS}]
    assert loaded_at("Amber  Round") == [EVERYTHING, {SCREENS, MOVES}, {SCREENS, MOVES}]
    assert loaded_at("History") == [EVERYTHING, {SCREENS}, set()]


@pytest.mark.parametrize("failing", [1, 3, 4, 6])
def test_a_thought_that_runs_out_of_memory_is_thought_again(monkeypatch, failing):
    roomy, asked = against_the_ace(ROOMY), []
    press = Recorder.press

    def find_pilot(game, kind):
        asked.append(kind)
        if len(asked) == failing:
            raise MemoryError
        return sys.modules["games.catalogue"].pilot(game, kind)

    def press_with_a_shortage(player, *words):
        for word in words:
            press(player, word)
            sys.modules["shell.pilots"].pilot = find_pilot

    monkeypatch.setattr(Recorder, "press", press_with_a_shortage)
    assert against_the_ace(ROOMY, roomy.keys[1:]).store_after == roomy.store_after
    assert len(asked) > failing
