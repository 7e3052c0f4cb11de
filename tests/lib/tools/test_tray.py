"""The dice tray."""

import pytest

from engine.dice import seeded


@pytest.fixture
def player(switch_on):
    player = switch_on()
    player.pick("Table tools", "Dice tray")
    return player


def test_held_dice_stay_while_the_rest_are_rolled(player):
    a, b, c, d, e = seeded(7).roll(5)
    player.press("a")
    assert player.sees(f"Sum {a + b + c}")
    player.press("down", "right", "a", "up")
    assert player.sees("[A] Roll 2")
    player.press("a")
    assert player.sees(f"Sum {d + b + e}")
    player.press("down", "down", "a")
    assert player.machine.transcript.lines()[1:3] == [
        f"d6: {d} ({b}) {e} = {d + b + e}",
        f"d6: {a} {b} {c} = {a + b + c}",
    ]


def test_nothing_is_rolled_while_all_are_held(player):
    total = sum(seeded(7).roll(3))
    player.press("a", "down", "a", "right", "a", "right", "a", "b", "a")
    assert player.sees("All held")
    assert player.sees(f"Sum {total}")


@pytest.mark.parametrize("sides", [4, 8, 10, 12, 20])
def test_other_dice_stay_out_of_the_tally(player, sides):
    player.press("left", "left", "left", "up")
    player.set("Sides", f"d{sides}")
    player.press("a")
    chance = seeded(7)
    faces = [chance.below(sides) + 1 for _ in range(12)]
    assert player.sees(f"12d{sides}  Sum {sum(faces)}")
    assert player.sees("  ".join(map(str, faces[6:])))
    assert not player.sees("Odd")
    player.press("down", "down", "a", "down", "left", "a", "b", "b")
    player.pick("Are the dice fair?")
    assert player.machine.text().startswith("0 dice")


def test_a_sum_is_never_parted_from_its_sign(player):
    player.press("up")
    player.set("Sides", "d20")
    player.press("down")
    player.set("How many", 9)
    player.press(*["a"] * 10, "up", "up", "a")
    lines = []
    while player.sees("newest first"):
        lines += player.machine.transcript.lines()
        player.press("a")
    assert len([line for line in lines if "= " in line]) == 10
