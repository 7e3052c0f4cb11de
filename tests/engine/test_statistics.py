"""What the statistics count, and how the end of a quarry is told."""

from pathlib import Path

import pytest

from engine import events
from engine.luck import BEST_DAMAGE, COUNTS, DEALT, EXPECTED, KILLS, count_luck
from engine.wording import sentences
from short_records import replay

FAULTS = Path(__file__).parents[1] / "cases" / "faults"
BIPLANES = "game biplanes; mode table; players 3; barrels A 1"


def column(record, count):
    return count_luck(replay(record))[count:BEST_DAMAGE:COUNTS]


def told(record, *kinds):
    match = replay(record)
    state = match.state_at(0)
    happened = [event for at in range(match.played) for event in state.perform(match.log[at])]
    return sentences(state, happened, *kinds)


def jets(more="", hp=1, ability=""):
    """A1 has just moved, and has this much HP. The others have 3."""
    others = [f"fighter {name} X hp 3 atk 2 def 0 dial F1" for name in ("A2", "B1", "B2", "C1")]
    mover = f"fighter A1 X hp {hp} atk 2 def 0 {ability} dial F1"
    header = "game jets; rules advanced; mode table; dials physical; players 3; peak 450 450 50"
    return "; ".join([header, mover, *others, more, "first A; move A1"])


@pytest.mark.parametrize(("name", "kills"), [("a", [0, 1]), ("b", [1, 0])])
def test_a_pile_up_gives_the_same_kill_from_either_seat(name, kills):
    assert column((FAULTS / f"kill-credit-{name}.txt").read_text(), KILLS) == kills


@pytest.mark.parametrize(
    ("record", "kills"),
    [
        (jets() + "; collide A2 B1", [0, 1, 0]),
        (jets() + "; collide B1 A2", [0, 1, 0]),
        (jets(hp=2) + "; collide B1 A2", [0, 1, 0]),
        (jets() + "; collide C1 B1 B2", [0, 1, 1]),
        (jets("team A C") + "; collide C1 B1", [0, 1, 0]),
        (jets("team B C") + "; collide C1 B1", [0, 1, 1]),
        (jets() + "; collide A2", [0, 0, 0]),
        (jets() + "; off", [0, 0, 0]),
        (jets() + "; collide B1 peak", [0, 1, 0]),
        (jets(hp=2) + "; collide B1 peak", [0, 0, 0]),
        (jets(ability="ability armoured") + "; adjust B1 hp 1; collide B1 C1", [1, 0, 0]),
        (BIPLANES + "; collide C B; pass; clear; pass; clear; pass", [0, 1, 1]),
        (BIPLANES + "; team A B; collide B C", [0, 0, 1]),
        (BIPLANES + "; collide B; pass; clear; pass; collide A; pass", [0, 1, 0]),
    ],
)
def test_a_kill_by_collision_goes_to_each_foe_that_was_touched(record, kills):
    assert column(record, KILLS) == kills


def test_damage_is_what_was_really_lost():
    record = (FAULTS / "overkill.txt").read_text()
    assert told(record, events.DAMAGED) == ["B1 loses 1 HP, 0 left"]
    assert (column(record, DEALT), column(record, EXPECTED)) == ([1, 0], [750, 0])
    assert count_luck(replay(record))[BEST_DAMAGE] == 1
    assert told(jets() + "; collide B1 B2", events.DAMAGED).count("A1 loses 1 HP, 0 left") == 1


def test_a_biplane_with_no_barrel_loses_none():
    record = BIPLANES + "; collide B; pass; clear; fire A; roll 1; roll 2"
    assert told(record)[-1] == "A has no barrel left to lose"
    assert column(record, DEALT) == column(record, EXPECTED) == [0, 0, 0]


@pytest.mark.parametrize(
    ("actions", "fate"),
    [
        ("off", "flew off the table"),
        ("collide A2", "collided with A2"),
        ("collide B1 A2 peak", "collided with A2 and B1"),
        ("collide peak", "hit a peak"),
        ("concede A", "was conceded"),
        ("adjust A1 hp 0", "was set to 0 HP"),
        ("clear; pass; move B1; collide C1 A1 peak", "collided with B1"),
        ("clear; pass; move B1; clear; fire A1 2; hits 1", ""),
        (
            "clear; pass; move B1; clear; pass; move C1; clear; fire A1 2; hits 1",
            "was shot down by C",
        ),
    ],
)
def test_a_goal_says_what_became_of_the_quarry(actions, fate):
    sentence = f"B has no quarry left: A1 {fate}" if fate else "B has destroyed its quarry"
    assert told(f"{jets('goal B destroy A1')}; {actions}", events.GOAL_MET) == [sentence]
