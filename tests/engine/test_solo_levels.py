"""Solo's three levels."""

import pytest

from engine import Refused
from engine.setup import Setup
from saves.setups import pack_setup, unpack_setup
from sim.inputs.records import read_record


@pytest.mark.parametrize(
    ("level", "roll", "has_reroll", "number"),
    [
        ("normal", "1 2 3 4 5", True, 0),
        ("medium", "1 2 3 4", True, 2),
        ("hard", "1 2 3 4", False, 1),
    ],
)
def test_a_level_sets_the_dice_and_the_reroll(level, roll, has_reroll, number):
    start = f"game solo\nmode table\nlevel {level}\nroll {roll}\n"
    if has_reroll:
        assert read_record(start + "reroll\nroll " + roll).state.hand == [*map(int, roll.split())]
    else:
        with pytest.raises(Refused, match="line 5"):
            read_record(start + "keep")
    assert read_record(start).state.best_mark()[0] == number  # as logbooks have it


def test_saves_number_medium_after_hard():
    setup = Setup("solo")
    setup["level"] = "medium"
    numbers = pack_setup(setup, 0, None)
    assert unpack_setup(iter(numbers), {})[0]["level"] == "medium"
    assert setup.settings[1].values == ("normal", "hard", "medium")
