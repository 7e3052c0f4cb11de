"""Jets pilots go round peaks to their goals, and keep a player's own fighters apart."""

import pytest

from engine import events
from engine.dice import seeded
from engine.jets.fighters import maneuver_name
from paths import CASES
from sim.inputs.files import BUILT_IN, load_roster
from sim.inputs.missions import load_mission
from sim.inputs.records import read_record
from sim.study.arena import Tally, ask, load_pilot, play, sorties

BOTH = pytest.mark.parametrize("pilot", ["rookie", "ace"])
SLOW = "F1 F2 L45-1 R45-1 L90-1 R90-1"
FAST = "F2 F3 L45-2 L45-3 R45-2 R45-3 L90-2 R90-2 U3"
# Each lies between (300, 60) and the far edge. A peak is its x, y and side.
TERRAINS = {
    "a gap at the far end": [(150, 450, 300), (450, 450, 300), (690, 450, 180)],
    "a slot of 60 mm": [(150, 450, 300), (510, 450, 300), (780, 450, 240)],
    "a slit nearer than the gap": [(150, 450, 300), (495, 450, 300)],
    "a pocket": [
        (300, 560, 200),
        (100, 480, 200),
        (500, 480, 200),
        (100, 300, 160),
        (500, 300, 160),
    ],
    "a diagonal gap": [(130, 380, 260), (330, 400, 220), (600, 670, 220), (800, 670, 200)],
    "a zigzag": [
        (100, 300, 200),
        (300, 300, 200),
        (500, 300, 200),
        (400, 620, 180),
        (580, 620, 180),
        (785, 620, 230),
    ],
}
IDLER = "fighter B1 Idler {} dial L90-1\nat B1 {}\n"
TOUGH, FRAIL = "hp 15 atk 1 def 6", "hp 1 atk 1 def 0"
GOALS = {
    "edge": IDLER.format(TOUGH, "850 100 0") + "goal A escape A1",
    "fighter": IDLER.format(FRAIL, "300 800 0") + "goal A destroy B1",
    "target": IDLER.format(TOUGH, "850 100 0")
    + "target B2 Mast hp 1 def 0\nat B2 300 780 0\ngoal A destroy B2",
}


def header(peaks, *lines):
    terrain = [f"peak {x} {y} {side}" for x, y, side in peaks]
    text = "\n".join(["game jets", "rules advanced", "bump back", "rounds 20", *terrain, *lines])
    return read_record(text).state.setup


def jet(piece, at, dial=SLOW):
    return f"fighter {piece} Jet hp 9 atk 4 def 3 dial {dial}\nat {piece} {at}"


def check_goal_is_met(setup, pilot, player=0):
    outcome = play(setup, [load_pilot("jets", pilot)] * 4, seed=1)
    met = [event[1] for event in outcome.events if event[0] == events.GOAL_MET]
    assert met == [player] and outcome.rounds < 20
    owners = outcome.state.owners
    assert not [e for e in outcome.events if e[0] == events.HIT_PEAK and owners[e[1]] == player]


@BOTH
@pytest.mark.parametrize("case", ["runner-hits-peak", "ace-circles-at-wall"])
def test_a_runner_goes_round(pilot, case):
    check_goal_is_met(load_mission(CASES / "faults" / f"{case}.txt").setup, pilot)


@BOTH
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("terrain", TERRAINS)
def test_it_finds_the_way_to_its_goal(pilot, goal, terrain):
    for dial in (SLOW, FAST):
        check_goal_is_met(
            header(TERRAINS[terrain], jet("A1", "300 60 0", dial), GOALS[goal]), pilot
        )


@BOTH
@pytest.mark.parametrize(
    ("runner", "at", "wall"),
    [
        ("B", "300 840 180", [(150, 450, 300), (450, 450, 300)]),
        ("C", "60 300 90", [(450, 150, 300), (450, 450, 300)]),
        ("D", "840 300 270", [(450, 150, 300), (450, 450, 300)]),
    ],
)
def test_every_seat_finds_the_gap_to_its_own_far_edge(pilot, runner, at, wall):
    corners = zip("ABCD", ("150 100 0", "850 100 0", "150 800 0", "850 800 0"), strict=True)
    idlers = [jet(seat + "1", corner, "L90-1") for seat, corner in corners if seat != runner]
    setup = header(wall, *idlers, jet(runner + "1", at), f"goal {runner} escape {runner}1")
    check_goal_is_met(setup, pilot, "ABCD".index(runner))


@BOTH
def test_it_leaps_a_thin_wall_with_no_gap(pilot):
    wall = [(50 + 100 * at, 450, 100) for at in range(6)]
    pieces = jet("A1", "300 60 0", SLOW + " F3"), IDLER.format(TOUGH, "150 800 0")
    check_goal_is_met(header(wall, "table 600 900", *pieces, "goal A escape A1"), pilot)


@BOTH
def test_a_runner_does_not_dial_its_wingmans_place(pilot):
    pieces = jet("A1", "310 340 90", "F2"), jet("A2", "450 200 0"), IDLER.format(TOUGH, "150 800 0")
    state = read_record(
        "\n".join(["game jets", "rules advanced", *pieces, "goal A escape A2", "dial A1 F2"])
    ).state
    state.turn = 0
    assert maneuver_name(ask(load_pilot("jets", pilot), state, seeded(0))[0][2]) != "F2"


def own_collisions(setup, matches):
    tally = Tally()
    for outcome, seat in sorties(setup, [load_pilot("jets", "ace")] * 2, matches, seed=1):
        tally.add(outcome, seat)
    return tally.own_collisions


def test_the_escorts_aces_keep_their_own_fighters_apart():
    assert own_collisions(load_mission(BUILT_IN / "missions" / "05-the-escort.txt").setup, 20) <= 2


@pytest.mark.parametrize("dials", ["device", "physical"])
def test_so_do_the_aces_of_the_basic_game(dials):
    squads = "".join(f"fighter {seat}{rank} F38\n" for seat in "AB" for rank in "123")
    setup = read_record(f"game jets\ndials {dials}\n{squads}", load_roster(None)).state.setup
    assert own_collisions(setup, 10) <= 1
