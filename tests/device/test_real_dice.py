"""B, while real dice are keyed in."""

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
