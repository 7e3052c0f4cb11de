"""A nudge from a dispute makes the call again, and the record and an undo agree with it."""

import pytest

from engine import Refused
from engine.actions import MOVE, NUDGE
from engine.biplanes.rules import FLY
from engine.dice import seeded
from engine.geometry import MM
from engine.jets.phases import ACTIVATING, AIMING, CALLING
from engine.record.writer import write_record
from engine.referee import TABLE, Referee
from short_records import replay
from sim.inputs.records import read_record


def jets(foe_y, start_y=100, maneuver="F1"):
    """A1's F1 from y 100 ends at 300, 190."""
    return (
        "game jets; rules advanced; dials physical; "
        "fighter A1 X hp 1 atk 2 def 0 dial F1 L45-2 U1; "
        f"fighter B1 X hp 3 atk 2 def 0 dial F1; at A1 300 {start_y} 0; at B1 300 {foe_y} 180; "
        f"first A; move A1 {maneuver}"
    )


def biplanes(foe_x, foe_y):
    """A ends at 300, 228."""
    return f"game biplanes; place A 300 100 0; place B {foe_x} {foe_y} 180; fly 0"


def nudged(record, piece, x, y, heading):
    match = replay(record)
    referee = Referee(match, seeded(1), lambda kind, payload: None)
    referee.overrule(TABLE, referee.decision, (NUDGE, piece, x * MM, y * MM, heading))
    assert match.state.pose(piece) == (x * MM, y * MM, heading)
    assert read_record(write_record(match)).state.pack() == match.state.pack()
    assert referee.confessions[0] == 0
    return referee


@pytest.mark.parametrize(
    ("record", "nudge", "phase", "hp"),
    [
        (jets(386), (0, 300, 197, 0), AIMING, [1, 3]),
        (jets(386), (1, 300, 379, 180), AIMING, [1, 3]),
        (jets(375), (0, 300, 180, 0), ACTIVATING, [1, 3]),
        (jets(300), (0, 300, 190, 90), ACTIVATING, [1, 3]),
        (jets(380, maneuver="L45-2"), (0, 290, 240, 357), AIMING, [1, 3]),
        (jets(380, maneuver="U1"), (0, 290, 240, 3), AIMING, [1, 3]),
        (jets(228), (0, 300, 185, 0), AIMING, [1, 3]),
        (jets(228), (1, 300, 235, 180), AIMING, [1, 3]),
        (jets(233), (0, 300, 195, 0), 0, [0, 2]),
        (jets(400, start_y=795), (0, 300, 878, 0), ACTIVATING, [1, 3]),
        (jets(296, start_y=20), (0, 300, 105, 0), CALLING, [1, 3]),
    ],
)
def test_a_fighters_call_is_made_again(record, nudge, phase, hp):
    state = nudged(record, *nudge).public
    assert (state.phase, state.hp) == (phase, hp)


@pytest.mark.parametrize(
    ("record", "nudge", "turn", "hp"),
    [
        (biplanes(320, 350), (0, 305, 228, 0), 0, [4, 4]),
        (biplanes(320, 350), (1, 310, 350, 180), 0, [4, 4]),
        (biplanes(310, 350), (0, 290, 228, 0), 1, [4, 4]),
        (biplanes(300, 265), (0, 300, 235, 0), 0, [3, 3]),
    ],
)
def test_a_biplanes_call_is_made_again(record, nudge, turn, hp):
    state = nudged(record, *nudge).public
    assert (state.turn, state.hp) == (turn, hp)


@pytest.mark.parametrize(("record", "verb"), [(jets(386), MOVE), (biplanes(320, 350), FLY)])
def test_a_nudge_that_is_refused_changes_nothing(record, verb):
    referee = nudged(record, 0, 300, 200, 0)
    before = referee.length, referee.public.pack()
    with pytest.raises(Refused, match="off the table"):
        referee.overrule(TABLE, referee.decision, (NUDGE, 0, 0, 0, 0))
    assert (referee.length, referee.public.pack()) == before
    assert referee.latest(TABLE)[0] == verb
