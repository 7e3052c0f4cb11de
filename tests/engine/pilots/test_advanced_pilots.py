"""The pilots under house rules: teams, round limits, late dials, table mode and Advanced Jets."""

import random
import subprocess
import sys

import pytest

from engine.actions import CLEAR, COLLIDE, FIRE, MOVE, OVERRULE, PASS, ROLL
from engine.dice import seeded
from engine.jets import arms
from engine.jets.fighters import REVERSALS, maneuver_name, turn_of
from engine.jets.flight import shot_range
from engine.jets.phases import A_PEAK, DIAL, ESCAPED_OFF
from engine.jets.pilots import table_pilot
from sim.entry import ROOT
from sim.inputs.files import load_roster
from sim.inputs.records import read_record
from sim.study import spotter
from sim.study.arena import Tally, ask, load_pilot, play, series

BOTH = pytest.mark.parametrize("pilot", ["rookie", "ace"])
DIAL_WORDS = "F1 F2 F3 L45-1 L45-2 R45-1 R45-2 L90-1 R90-1"


def fighter(piece, at=None, stats="hp 4 atk 2 def 1", dial=DIAL_WORDS):
    return f"fighter {piece} Jet {stats} dial {dial}\n" + (f"at {piece} {at}\n" if at else "")


def advanced(*lines):
    return read_record("game jets\nrules advanced\n" + "\n".join(lines)).state


def choice(state, pilot, seed=0):
    return ask(load_pilot("jets", pilot), state, seeded(seed))


def dialled(state, pilot):
    """A1's maneuvers, over some seeds."""
    return [choice(state, pilot, seed)[0][2] for seed in range(12)]


def ends(state, pilot):
    return [state.destination(0, maneuver) for maneuver in dialled(state, pilot)]


def aiming(a_stats, b_at, b_stats, *more):
    """A1 has flown to (450, 290), and B1 has yet to move."""
    pieces = fighter("A1", "450 200 0", a_stats), fighter("B1", b_at, b_stats)
    return advanced(*pieces, *more, "dial A1 F1", "dial B1 F1", "roll 6 1", "move A1")


@BOTH
def test_a_counted_shot_is_saved_for_a_good_one(pilot):
    missile = "hp 4 atk 2 def 1 weapon missile"
    good = aiming(missile, "450 450 0", "hp 4 atk 2 def 1")
    assert choice(good, pilot)[0] == good.shot(1, arms.MISSILE)
    poor = aiming(missile, "450 450 0", "hp 4 atk 2 def 6", "cloud 450 450 60")
    assert choice(poor, pilot)[0] == (FIRE, 1)
    needless = aiming("hp 4 atk 3 def 1 weapon rockets", "450 360 0", "hp 1 atk 2 def 0")
    assert choice(needless, pilot)[0] == (FIRE, 1)


def test_nothing_is_saved_in_the_last_round():
    state = aiming("hp 4 atk 2 def 1 weapon missile", "450 450 0", "hp 4 atk 2 def 6", "rounds 1")
    assert choice(state, "ace")[0] == state.shot(1, arms.MISSILE)


@BOTH
def test_a_turret_fires_astern(pilot):
    state = aiming("hp 4 atk 2 def 1 weapon turret", "520 220 0", "hp 4 atk 2 def 1")
    assert choice(state, pilot) == (state.shot(1, arms.TURRET), "Best shot: turret, 50% to hit B1")


@BOTH
def test_the_shot_goes_to_the_piece_that_the_mission_wants(pilot):
    balloon = "target B2 Balloon hp 3 def 1", "at B2 500 400 0"
    for goal, target in (("", 1), ("goal A destroy B2", 2)):
        state = aiming("hp 4 atk 2 def 1", "420 370 0", "hp 4 atk 2 def 1", *balloon, goal)
        assert choice(state, pilot)[0] == (FIRE, target)


@BOTH
def test_it_reverses_on_an_enemy_astern(pilot):
    state = advanced(
        fighter("A1", "450 450 0", dial=DIAL_WORDS + " U1"), fighter("B1", "450 400 180", dial="F1")
    )
    assert REVERSALS[0] in dialled(state, pilot)


@BOTH
def test_it_keeps_off_peaks(pilot):
    pieces = fighter("A1", "450 200 0"), fighter("B1", "450 520 180")
    state = advanced(*pieces, "peak 450 370 80")
    assert any(map(state.on_peak, ends(advanced(*pieces), pilot)))
    assert not any(map(state.on_peak, ends(state, pilot)))


@pytest.mark.parametrize("cloud_x", [320, 580])
def test_the_ace_hides_in_a_cloud(cloud_x):
    state = advanced(
        fighter("A1", "450 300 0", dial="L45-2 R45-2 L90-1 R90-1"),
        fighter("B1", "450 640 180", "hp 4 atk 4 def 1", "F2 F3"),
        f"cloud {cloud_x} 400 160",
    )
    assert all(map(state.in_cloud, ends(state, "ace")))


@pytest.mark.parametrize("pilot", ["rookie", "ace", "table-ace"])
@pytest.mark.parametrize("runner", "ABCD")
def test_a_runner_escapes_over_its_own_far_edge(pilot, runner):
    idlers = [
        fighter(letter + "1", at, "hp 9 atk 1 def 0", "L90-1")
        for letter, at in zip(
            "ABCD", ("150 150 0", "150 750 0", "800 150 0", "800 750 0"), strict=True
        )
        if letter != runner
    ]
    state = advanced(
        *idlers, fighter(runner + "1", "450 450 20"), f"goal {runner} escape {runner}1"
    )
    outcome = play(state.setup, [load_pilot("jets", pilot)] * 4, seed=1, rounds=6)
    assert outcome.state.escaped == "ABCD".index(runner)


def shots_faced(state):
    """By A1, over the ace's dials and all of B1's, if B1 moves second."""
    count = 0
    for end in ends(state, "ace"):
        for maneuver in state.fighters[1].dial:
            base = state.base_at(state.destination(1, maneuver))
            count += shot_range(base, state.base_at(end), state.arc, False) > 0
    return count


def test_an_ace_that_has_only_to_hold_out_keeps_out_of_the_guns():
    pieces = fighter("A1", "450 300 0"), fighter("B1", "450 640 180")
    holding = advanced(*pieces, "rounds 4", "goal A hold")
    assert shots_faced(holding) < shots_faced(advanced(*pieces))


@BOTH
def test_overruled_calls_know_peaks_and_escapes(pilot):
    for at, call in (("450 200 0", (COLLIDE, A_PEAK)), ("450 850 0", (ESCAPED_OFF,))):
        state = advanced(
            fighter("A1", at), fighter("B1", "100 100 0"), "peak 450 320 60", "goal A escape A1",
            "dial A1 F1", "dial B1 F1", "roll 6 1", "overrule", "move A1",
        )  # fmt: skip
        assert choice(state, pilot)[0] == call


def any_header(rng):
    lines = ["game jets", "rules advanced", "table 700 700", f"rounds {rng.randint(2, 4)}"]
    lines += ["bump " + rng.choice(["stay", "back"]), "dials " + rng.choice(["device", "physical"])]
    for piece in ("A1", "A2", "B1", "C1"):
        weapon, ability = rng.choice(arms.WEAPONS[1:]), rng.choice(arms.ABILITIES[1:])
        dial = rng.sample([*range(15), *REVERSALS], rng.randint(1, 12))
        stats = f"hp {rng.randint(1, 6)} atk 2 def 1 weapon {weapon.name} ability {ability.name}"
        lines.append(fighter(piece, None, stats, " ".join(map(maneuver_name, dial))))
    lines += ["target B2 Mast hp 2 def 0", "at B2 350 350 10", "cloud 250 300 200"]
    lines += [f"peak {rng.choice((270, 430))} {rng.choice((60, 200))} 90"]
    extras = ["team A C", "goal A destroy B2", "goal B hold", "goal A escape A2"]
    return "\n".join(lines + rng.sample(extras, rng.randint(0, 4)))


def test_every_choice_is_legal_and_has_a_short_reason():
    verbs = set()
    for seed in range(10):
        rng, chance = random.Random(seed), seeded(seed)
        state = read_record(any_header(rng)).state
        while not state.over:
            if state.dice_due():
                state.perform((ROLL, *chance.roll(state.dice_due())))
                continue
            if MOVE in state.PHASES[state.phase][1] and state.makes_calls and rng.random() < 0.2:
                state.perform((OVERRULE,))
            actions = []
            for pilot in ("rookie", "ace"):
                action, reason = choice(state, pilot, seed)
                state.copy().perform(action)
                assert 0 < len(reason) <= 40 and reason.isascii(), reason
                actions.append(action)
                verbs.add(action[0])
            state.perform(rng.choice(actions))
    assert verbs >= {DIAL, MOVE, CLEAR, FIRE, PASS}


@pytest.mark.parametrize("game", ["jets", "biplanes"])
def test_a_basic_match_loads_no_house_rules(game):
    program = f"""
import sys
from engine.dice import seeded
from engine.jets.fighters import Fighter
from engine.setup import Setup
from engine.{game} import ace, rookie
setup, chance = Setup("{game}"), seeded(1)
setup.squads = [[Fighter("Jet", 2, 3, 0, range(15))]] * 2
state = setup.start()
while not state.over:
    try:
        thinking = (ace, rookie)[state.turn].decide(state.view(state.turn), chance)
        while not state.dice_due():
            next(thinking)
        state.perform((0, *chance.roll(state.dice_due())))
    except StopIteration as done:
        state.perform(done.value[0])
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert f"engine.{game}.ace" in loaded
    for name in ("advanced", "aiming", "orders", "arms", "clock", "veteran", "table_pilot"):
        assert f"engine.{game}.{name}" not in loaded


@BOTH
def test_an_ally_is_not_chased_or_flown_into(pilot):
    state = read_record(
        "game jets\nteam A C\n" + "".join(fighter(piece) for piece in ("A1", "B1", "C1"))
        + "place A1 450 50 0\nplace B1 450 850 180\nplace C1 50 450 90\n"
        + "adjust A1 at 450 300 0\nadjust C1 at 450 490 90"
    ).state  # fmt: skip
    assert "B1" in choice(state, pilot)[1]
    assert not any(state.touched(state.base_at(end), 0) for end in ends(state, pilot))


def test_a_jets_ace_in_the_lead_keeps_out_of_the_guns_as_time_runs_out():
    def leading(rounds):
        pieces = fighter("A1") + fighter("B1", None, "hp 3 atk 2 def 1")
        places = "place A1 450 50 0\nplace B1 450 850 180\nadjust B1 at 450 390 180"
        return read_record(f"game jets\nrounds {rounds}\n{pieces}{places}").state

    assert shots_faced(leading(1)) < shots_faced(leading(20))


def test_a_biplanes_ace_holds_back_when_its_side_leads():
    def risks(*header):
        places = "place A 450 150 0", "place B 450 600 180", "place C 850 50 0"
        text = "\n".join(["game biplanes", "players 3", "rounds 9", *header, *places])
        state, pilot = read_record(text).state, load_pilot("biplanes", "ace")
        return sum("Risks" in ask(pilot, state, seeded(seed))[1] for seed in range(6))

    assert risks("team B C") and not risks("team A C")


@pytest.mark.parametrize(("hour", "side"), [(2, 1), (3, 1), (5, 1), (7, -1), (9, -1), (10, -1)])
def test_the_table_pilot_offers_its_whole_dial_and_first_turns_toward_the_enemy(hour, side):
    state = read_record("game jets\nmode table\n" + fighter("A1") + fighter("B1")).state
    for distance in range(1, len(table_pilot.DISTANCES)):
        offered = table_pilot.maneuvers(state, 0, hour, distance, seeded(0))
        assert sorted(offered) == list(state.fighters[0].dial)
        assert turn_of(offered[0]) * side > 0


def test_the_table_pilot_picks_the_best_of_the_targets_named():
    text = fighter("A1") + fighter("B1", None, "hp 9 atk 1 def 4") + fighter("B2")
    for rules in ("basic", "advanced"):
        state = read_record(
            f"game jets\nmode table\nrules {rules}\ndials physical\n{text}first A\nmove A1\nclear"
        ).state
        assert table_pilot.best_shot(state, [(FIRE, 1, 1), (FIRE, 2, 2)]) == (FIRE, 2, 2)


def test_the_spotter_tells_the_hour_and_the_distance():
    for at, told in (("450 530 0", (9, 0)), ("630 450 0", (12, 1)), ("150 50 0", (4, 3))):
        state = advanced(fighter("A1", "450 450 90"), fighter("B1", at))
        assert spotter.sighting(state, 0) == told


@pytest.mark.parametrize(
    ("game", "rules", "first", "second"),
    [
        ("jets", "basic", "table-ace", "rookie"),
        pytest.param("jets", "advanced", "ace", "rookie", marks=pytest.mark.slow),
        pytest.param("biplanes", "", "veteran", "rookie", marks=pytest.mark.slow),
        pytest.param("biplanes", "", "ace", "veteran", marks=pytest.mark.slow),
    ],
)
def test_the_better_pilot_wins(game, rules, first, second):
    squads = "fighter A1 F38\nfighter A2 T009\nfighter B1 F38\nfighter B2 T009"
    text = f"game jets\nrules {rules}\n{squads}" if rules else "game biplanes"
    setup, tally = read_record(text, load_roster(None)).state.setup, Tally()
    for outcome, seat in series(setup, [load_pilot(game, first), load_pilot(game, second)], 40, 1):
        tally.add(outcome, seat)
    assert tally.interval[0] > 0.5
