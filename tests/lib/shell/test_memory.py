"""Code comes and goes as the heap allows, and the match must not notice."""

from unittest.mock import Mock

import pytest

from engine import GAMES
from handheld import ROOMY, play_until
from shell.memory import Memory
from sim.bench import scripts
from sim.bench.recording import recorder


def test_code_fails_once_it_has_been_unloaded(switch_on):
    interpreter = switch_on().machine.interpreter
    with interpreter.load("shell.memory").Loan():
        bearing = interpreter.load("engine.geometry").bearing
        assert bearing(100, 100) == 45
    with pytest.raises(NameError):
        bearing(100, 100)
    assert interpreter.load("engine.geometry").bearing(100, 100) == 45


def test_a_loan_unloads_only_our_own_new_modules_even_after_a_fault(switch_on):
    interpreter = switch_on().machine.interpreter
    before = set(interpreter.modules)
    with pytest.raises(ZeroDivisionError), interpreter.load("shell.memory").Loan():
        interpreter.load("engine.geometry")
        interpreter.modules["a_makers_library"] = pytest
        raise ZeroDivisionError
    assert set(interpreter.modules) == before | {"a_makers_library"}


def some_rounds(game, free_heap, keys=None):
    """Against a pilot, with an undo and a look at the history; or else these keys."""
    with recorder(7, pixels=False) as player:
        player.machine.free_heap = free_heap
        if keys:
            player.reads_tips = True  # the keys have the presses for them
            player.press(*keys)
        else:
            player.start(game, scripts.SETUPS[game])
            player.play(8)
            scripts.undo(player)
            player.menu("History")
            player.press("b", "b")
            player.play(10)
        return player.recording(game)


@pytest.mark.parametrize("game", GAMES)
def test_the_match_and_the_store_are_the_same_in_any_heap(game):
    roomy = some_rounds(game, ROOMY)
    for free_heap in (0, 12_000, 24_000):
        tight = some_rounds(game, free_heap, roomy.keys)
        assert [press.title for press in tight.presses] == [press.title for press in roomy.presses]
        assert tight.store_after == roomy.store_after


def test_a_matchs_screens_give_way_to_a_menu_only_in_a_tight_heap(switch_on):
    gone = []
    for free_heap in (ROOMY, 0):
        player = switch_on()
        player.machine.free_heap = free_heap
        player.start("jets")
        play_until(player, "Set the dial")
        before = set(player.machine.interpreter.modules)
        player.press("hold-b")
        gone.append(before - set(player.machine.interpreter.modules))
    assert gone[1] and not gone[0]


@pytest.mark.parametrize(("after_replay", "is_given_up"), [(42_000, True), (50_000, False)])
def test_a_small_heap_gives_up_its_reserve_by_what_the_replay_has_left(after_replay, is_given_up):
    board = Mock(free_heap=Mock(side_effect=[57_000, after_replay]))
    memory = Memory(board, Mock(), Mock())
    memory.collect()  # before the rules are loaded
    memory.begin_match(Mock())
    assert board.give_up_reserve.called == is_given_up
