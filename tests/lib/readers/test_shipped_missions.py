"""Our missions and our points, and the commands that measure them."""

import itertools
import json
from types import SimpleNamespace

import pytest

from engine.dice import seeded
from engine.jets import squads
from engine.jets.fighters import Fighter
from engine.jets.phases import CLOUD, DESTROY, ESCAPE, HOLD, PEAK
from sim.inputs.files import BUILT_IN, load_roster
from sim.inputs.missions import load_mission
from sim.study import points
from sim.study.arena import Tally, load_pilot, sorties

FILES = sorted((BUILT_IN / "missions").glob("*.txt"))
LESSON = FILES[0]


def flown(path, pilots, matches):
    tally, seated = Tally(), [load_pilot("jets", name) for name in pilots]
    for outcome, seat in sorties(load_mission(path).setup, seated, matches, seed=1):
        tally.add(outcome, seat)
    return tally


def test_the_campaign_has_every_kind_of_mission():
    missions = [load_mission(path) for path in FILES]
    setups = [mission.setup for mission in missions]
    assert len({mission.title for mission in missions}) == len(FILES) >= 8
    assert all(mission.brief and mission.tips for mission in missions)
    assert {goal[1] for setup in setups for goal in setup.goals} == {DESTROY, ESCAPE, HOLD}
    assert {square[0] for setup in setups for square in setup.terrain} == {CLOUD, PEAK}
    assert any(setup.teams[2] == 0 and setup.seats[1] != "human" for setup in setups)


def test_the_lesson_has_a_tip_for_each_of_its_three_rounds_and_is_won():
    mission = load_mission(LESSON)
    assert mission.setup["rounds"] == 3
    assert {round_ for round_, _ in mission.tips} == {1, 2, 3}
    assert flown(LESSON, ("rookie", "rookie"), 5).wins == 5


def test_each_straight_move_of_the_lesson_has_a_shot_at_the_balloon():
    state = load_mission(LESSON).setup.start()
    ranges = []
    for straight in (6, 7, 8):
        moved = state.copy()
        moved.x[0], moved.y[0], _ = state.destination(0, straight)
        ranges.append(moved.shot_range(0, 2))
    assert ranges == [3, 2, 1]


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES[1:], ids=lambda path: path.stem)
def test_between_aces_either_side_can_win(path):
    tally = flown(path, ("ace", "ace"), 16)
    assert min(tally.wins, tally.losses) >= 2
    assert not (tally.unfinished or tally.flew_off)


def test_in_a_mission_the_first_pilot_flies_the_whole_of_as_side(tallyho):
    (path,) = [path for path in FILES if "two-against" in path.name]
    for pilots, key in ((("ace", "random"), "wins"), (("random", "ace"), "losses")):
        arguments = "jets", "--mission", path, "--pilots", *pilots, "--matches", 3, "--json"
        report = json.loads(tallyho("arena", *arguments)[1])
        assert (report["mission"], report[key]) == ("Two Against the Ace", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game jets\nfighter A1 Nobody", "line 2"),
        ("game biplanes", "mine.txt"),
        (
            "game jets\nmode table\nrules advanced\nfighter A1 F38\nfighter B1 F38\n"
            "target B2 Mast hp 2 def 0",
            "B2",
        ),
    ],
)
def test_the_arena_refuses_a_mission_that_pilots_cannot_fly(tallyho, tmp_path, text, cause):
    (tmp_path / "mine.txt").write_text(text)
    status, out, error = tallyho("arena", "jets", "--mission", tmp_path / "mine.txt")
    assert (status, out) == (2, "")
    assert "mine.txt" in error and cause in error


@pytest.mark.parametrize("sizes", [(1, 1), (2, 2), (2, 3), (4, 4), (2, 2, 2)])
def test_dealt_squads_have_equal_points_and_vary(sizes):
    roster, hands = load_roster(None), set()
    for seed in range(10):
        dealt = squads.deal(roster, sizes, seeded(seed))
        assert [len(squad) for squad in dealt] == list(sizes)
        totals = [squads.points(squad) for squad in dealt]
        assert max(totals) - min(totals) <= (len(sizes) > 2)
        hands.add(tuple(fighter.name for squad in dealt for fighter in squad))
    assert len(hands) > 3


def test_a_deal_evens_sides_and_not_players():
    first, lone, second = squads.deal(load_roster(None), (1, 2, 1), seeded(1), teams=(0, 1, 0))
    assert squads.points(first + second) == squads.points(lone)


def test_a_roster_without_points_or_of_one_fighter_is_still_dealt():
    plain = Fighter("Plain", 4, 2, 1, [6])
    assert squads.deal([plain], (2, 1), seeded(1)) == [[plain, plain], [plain]]
    assert squads.points([plain]) == squads.points(load_roster(None)[:1], advanced=False) == 18


@pytest.mark.slow
def test_the_fit_finds_the_points_behind_made_up_results():
    true = [15, 20, 25]
    roster, bouts = [Fighter(f"J{worth}", 3, 3, 1, [6], points=20) for worth in true], []
    hands = [(0, 1), (1, 1), (1, 2), (2, 2), (0, 0, 0), (0, 0, 1)]
    for sides in itertools.combinations(hands, 2):
        first, second = (sum(true[at] for at in side) for side in sides)
        wins = round(30 / (1 + (second / first) ** 4))
        for winner in [0] * wins + [1] * (30 - wins):
            outcome = SimpleNamespace(state=SimpleNamespace(winner=winner))
            bouts.append(points.Bout([[roster[at] for at in side] for side in sides], outcome))
    assert points.fair_points(roster, bouts) == pytest.approx(true, abs=1)


@pytest.mark.slow
def test_balance_finds_an_underpriced_fighter_and_tries_each_weapon(tallyho, tmp_path):
    dial, roster = "F1 F2 L45-1 R45-1 L90-1 R90-1", tmp_path / "mine.csv"
    rows = f"Giant,5,4,1,{dial},,,20\nGnat,2,1,0,{dial},cannon,,20\nMidge,2,2,0,{dial},,,20"
    roster.write_text("name,hp,atk,def,dial,weapon,ability,points\n" + rows)
    report = json.loads(tallyho("balance", "--fighters", roster, "--matches", 20, "--json")[1])
    giant, *others = report["fighters"]
    assert giant["share"] > 0.8
    assert all(other["fair_points"] < 20 < giant["fair_points"] for other in others)
    assert report["equipment"]["cannon"]["share"] > 0.5
    assert "Giant" in tallyho("balance", "--fighters", roster, "--matches", 1)[1]
