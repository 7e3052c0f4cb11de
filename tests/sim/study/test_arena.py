"""`tallyho arena`, and the match runner behind it."""

import json

import pytest

from engine.game import NOBODY
from engine.jets import rules as jets
from engine.jets.fighters import MANEUVERS, Fighter
from engine.setup import Setup
from sim.study.arena import Tally, load_pilot, play, series, wilson

HEADER = "name,hp,atk,def,dial\n"
DIAL = "F1 F2 F3 L45-1 R45-1 L90-1 R90-1"


@pytest.fixture
def arena(tallyho):
    def run(*arguments):
        status, out, _ = tallyho("arena", *arguments, "--json")
        assert status == 0
        return json.loads(out)

    return run


@pytest.mark.parametrize("game", ["jets", "biplanes", "baron"])
def test_every_match_is_counted_and_a_seed_repeats(arena, game):
    arguments = (game, "--pilots", "rookie", "random", "--matches", 7, "--seed", 5)
    report = arena(*arguments)
    assert sum(report[key] for key in ("wins", "losses", "draws", "unfinished")) == 7
    assert report["wins"] > report["losses"]
    assert report["interval"][0] < report["share"] <= report["interval"][1]
    assert arena(*arguments) == report


def test_results_are_the_first_pilots(arena):
    assert arena("jets", "--pilots", "random", "ace", "--matches", 4)["losses"] == 4


def test_the_round_limit_leaves_matches_unfinished(tallyho):
    status, out, err = tallyho("arena", "biplanes", "--matches", 3, "--rounds", 1)
    assert status == 0
    assert "unfinished 3" in out and "none decided" in out and "after round 1" in out
    assert "0/3" in err  # the progress bar


def test_the_roster_report_finds_a_lopsided_fighter(arena, tallyho, tmp_path):
    roster = tmp_path / "mine.csv"
    roster.write_text(f"{HEADER}Giant,9,6,3,{DIAL}\nGnat,1,1,0,{DIAL}\nMidge,1,2,0,{DIAL}\n")
    arguments = ("jets", "--roster", "--fighters", roster, "--matches", 7, "--squad", 1)
    report = arena(*arguments)
    assert report["matches"] == 12
    assert [results["matches"] for results in report["fighters"].values()] == [8, 8, 8]
    assert report["fighters"]["Giant"]["wins"] == 8
    assert "100.0% (95% interval 67.6% to 100.0%)" in tallyho("arena", *arguments)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solo", "solo has one player"),
        ("chess", "invalid choice: 'chess'"),
        ("jets --pilots ace baron", "invalid choice: 'baron'"),
        ("jets --pilots ace", "expected 2 arguments"),
        ("jets --matches 0", "1 or more"),
        ("jets --rounds many", "1 or more"),
        ("jets --seed x", "invalid int"),
        ("jets --squad 5", "invalid choice"),
        ("biplanes --roster", "are for jets"),
        ("jets --pilots veteran ace", "jets has no veteran"),
        ("biplanes --pilots table-ace ace", "biplanes has no table-ace"),
        ("biplanes --mission raid.txt", "are for jets"),
        ("jets --mission raid.txt --squad 3", "its own fighters"),
        ("jets --mission missing.txt", "missing.txt"),
        ("jets --roster --pilots ace rookie", "must be the same"),
        ("jets --roster --fighters one.csv", "one.csv: --roster needs at least two"),
        ("jets --fighters bad.csv", "line 2"),
        ("jets --fighters missing.csv", "missing.csv"),
        ("baron --card bad.csv", "bad.csv"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tallyho, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.csv").write_text(f"{HEADER}Lone,3,3,1,{DIAL}\n")
    (tmp_path / "bad.csv").write_text(f"{HEADER}Odd,3,3,1,K9\n")
    status, out, err = tallyho("arena", *arguments.split())
    assert (status, out) == (2, "")
    assert cause in err


def straight_ahead(hp):
    """One fighter a side, head on, with nothing on its dial but F3."""
    setup = Setup("jets")
    setup.squads = [[Fighter("Ram", hp, 1, 6, [MANEUVERS.index("F3")])]] * 2
    return setup


def test_seats_swap_and_a_pilot_sees_only_its_view():
    seats = []

    def spy(view, chance):
        seats.append(view.turn)
        assert view.dials[1 - view.turn] == jets.UNKNOWN
        return load_pilot("jets", "rookie")(view, chance)

    for _, seat in series(straight_ahead(5), [spy, load_pilot("jets", "rookie")], 4, seed=0):
        assert set(seats) == {seat}
        seats.clear()


def test_collisions_and_flights_off_the_table_are_counted():
    pilots = [load_pilot("jets", "rookie")] * 2
    crash, overshoot = Tally(), Tally()
    outcome = play(straight_ahead(1), pilots, seed=0)
    crash.add(outcome, 0)
    assert outcome.state.winner == NOBODY
    assert (crash.draws, crash.collision_share, crash.flew_off, crash.rounds) == (1, 1, 0, [2])
    outcome = play(straight_ahead(15), pilots, seed=0)
    overshoot.add(outcome, 1 - outcome.state.winner)
    assert (overshoot.losses, overshoot.flew_off) == (1, 1)


def test_wilson_interval():
    # From the roots of (p - 0.81)**2 = 1.96**2 * p * (1 - p) / 100.
    assert wilson(81, 100) == pytest.approx((0.7222, 0.8749), abs=1e-4)
    assert wilson(0, 0) == (0, 1)
    assert wilson(7, 7)[1] == 1 and wilson(0, 7)[0] == 0


@pytest.mark.parametrize(("other", "count"), [("A2", 3), ("B2", 0), ("C1", 0)])
def test_own_collisions_counts_matches_in_which_one_players_pieces_met(
    arena, tmp_path, other, count
):
    pieces = {"A1": "450 300 0", "B1": "100 100 0", other: "450 440 180"}
    pieces.setdefault("C1", "800 100 0")
    lines = [
        f"fighter {name} Ram hp 9 atk 1 def 6 dial F2\nat {name} {at}"
        for name, at in pieces.items()
    ]
    mission = tmp_path / "ram.txt"
    mission.write_text("\n".join(["game jets\nrules advanced\nrounds 1\nteam A C", *lines]))
    report = arena("jets", "--mission", mission, "--matches", 3)
    assert report["collision_share"] > 0 and report["own_collisions"] == count
