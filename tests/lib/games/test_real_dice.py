"""Keying in the faces of real dice."""

import pytest

from handheld import play_until, record


def test_b_goes_back_to_the_choice_that_called_for_the_die(switch_on):
    player = switch_on()
    player.start("baron", {"Dice": "real"})
    play_until(player, "^ Fire")
    before, screen = record(player), player.machine.text()
    player.press("up", "a")
    assert player.sees("Face")
    player.press("b")
    assert (record(player), player.machine.text()) == (before, screen)


def test_b_at_the_first_roll_of_a_match_changes_nothing(switch_on):
    player = switch_on()
    player.start("baron", {"Dice": "real"})
    before = record(player)
    player.press("right", "b")
    assert player.sees("Face") and record(player) == before


@pytest.mark.parametrize(
    ("keys", "face"),
    [("down", 1), ("down up", 2), ("left", 3), ("right", 4), ("up left", 5), ("up", 6)],
)
def test_a_die_starts_blank_and_any_face_is_within_two_presses(switch_on, keys, face):
    player = switch_on()
    player.start("baron", {"Dice": "real"})
    before = record(player)
    player.press("a", "a")
    assert player.sees("Face") and record(player) == before
    player.press(*keys.split(), "a")
    assert record(player).removeprefix(before).split() == ["roll", str(face)]
