"""The pilots of Jets and Biplanes: legal, blind to secrets, and with the habits described."""

import random
import subprocess
import sys
from collections import Counter

import pytest

from engine import Refused
from engine.actions import CLEAR, COLLIDE, FIRE, MOVE, NUDGE, OVERRULE, PASS, ROLL
from engine.biplanes import rules as biplanes
from engine.dice import seeded
from engine.geometry import MM, hypot
from engine.jets import rules as jets
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import MANEUVERS, Fighter, turn_of
from engine.pilots import percent
from engine.setup import Setup
from micropython import find_micropython, run_micropython
from sim.compile.firmware import copy_sources
from sim.entry import ROOT
from sim.inputs.files import load_roster
from sim.study.arena import Tally, ask, load_pilot, series

BOTH = pytest.mark.parametrize("pilot", ["rookie", "ace"])
FULL_DIAL = Fighter("Full", 4, 3, 1, range(len(MANEUVERS)))


def choice(state, pilot, seed=0):
    return ask(load_pilot(state.setup.game, pilot), state, seeded(seed))


def stand(state, poses):
    """Deploy, then put each piece at (x, y, heading) in millimetres."""
    while not state.round:
        state.apply(state.choices()[0])
    for piece, (x, y, heading) in enumerate(poses):
        state.apply((NUDGE, piece, x * MM, y * MM, heading))
    return state


def jets_at(*poses, squads=([FULL_DIAL], [FULL_DIAL])):
    setup = Setup("jets")
    setup.squads = squads
    return stand(setup.start(), poses)


def biplanes_at(*poses):
    setup = Setup("biplanes")
    setup["players"] = len(poses)
    return stand(setup.start(), poses)


def dial_all(state, *maneuvers):
    """Set every dial, and give A the initiative."""
    for piece, maneuver in enumerate(maneuvers):
        state.apply((jets.DIAL, piece, MANEUVERS.index(maneuver)))
    state.apply((ROLL, 6, 1))
    return state


def apart(pose, other):
    return hypot(pose[0] - other[0], pose[1] - other[1])


def any_setup(game, rng):
    while True:
        setup = Setup(game)
        for setting in setup.settings:
            if setting.name not in ("mode", "dials"):
                ends = (setting.values[0], setting.values[-1])
                setup[setting.name] = rng.choice(
                    [setting.default, rng.choice(setting.values), *ends]
                )
        if game == "jets":
            setup.squads = [
                [any_fighter(rng) for _ in range(rng.randint(1, 4))]
                for _ in range(setup["players"])
            ]
        try:
            setup.check()
        except Refused:
            continue
        return setup


def any_fighter(rng):
    dial = rng.sample(range(len(MANEUVERS)), rng.randint(1, len(MANEUVERS)))
    return Fighter("Any", rng.randint(1, 15), rng.randint(1, 6), rng.randint(0, 6), dial)


def decisions(setup, seed, rounds):
    """Each state in which a player decides, in a match with overrules, odd calls and nudges."""
    state, rng, chance = setup.start(), random.Random(seed), seeded(seed)
    while not state.over and state.round <= rounds:
        if state.dice_due():
            state.apply((ROLL, *chance.roll(state.dice_due())))
        elif OVERRULE in state.PHASES[state.phase][1] and state.makes_calls and rng.random() < 0.2:
            state.apply((OVERRULE,))
        elif state.round and rng.random() < 0.05:
            x, y = rng.randint(200, 300) * MM, rng.randint(200, 300) * MM
            state.apply((NUDGE, rng.choice(state.pieces()), x, y, rng.randrange(360)))
        else:
            yield state
            pilot = rng.choice(["rookie", "rookie", "rookie", "random"])
            state.apply(ask(load_pilot(setup.game, pilot), state, chance)[0])


@pytest.mark.parametrize("game", ["jets", "biplanes"])
def test_every_choice_is_legal_and_has_a_short_reason(game):
    verbs = set()
    for seed in range(30):
        for state in decisions(any_setup(game, random.Random(seed)), seed, rounds=5):
            for pilot in ("rookie", "ace"):
                action, reason = choice(state, pilot, seed)
                state.copy().apply(action)
                assert 0 < len(reason) <= 40 and reason.isascii(), reason
                verbs.add(action[0])
    assert verbs >= {CLEAR, COLLIDE, FIRE, PASS}


@BOTH
def test_the_enemys_secret_dials_change_no_choice(pilot):
    setup = Setup("jets")
    setup.squads = [[FULL_DIAL] * 2] * 2
    rng, phases = random.Random(1), set()
    for seed in range(4):
        for state in decisions(setup, seed, rounds=5):
            other = state.copy()
            for piece, owner in enumerate(state.owners):
                if owner != state.turn and state.dials[piece] != jets.UNKNOWN:
                    other.dials[piece] = rng.randrange(len(MANEUVERS))
            if other.dials != state.dials:
                assert choice(other, pilot, seed) == choice(state, pilot, seed)
                phases.add(state.phase)
    assert phases >= {jets.DIALLING, jets.ACTIVATING, jets.AIMING}


@pytest.mark.parametrize("game", ["jets", "biplanes"])
def test_a_rookie_does_not_load_the_ace(game):
    program = f"import sys, engine.{game}.rookie; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert f"engine.{game}.rookie" in loaded
    assert not {f"engine.{game}.ace", f"engine.{game}.forecast"} & set(loaded)


@BOTH
def test_a_jet_facing_the_edge_turns_in_time(pilot):
    state = jets_at((450, 700, 0), (100, 870, 270))
    for seed in range(12):
        maneuver = choice(state, pilot, seed)[0][2]
        pose = state.destination(0, maneuver)
        state.apply((NUDGE, 0, *pose))  # refused if it is off the table
        state.apply((NUDGE, 1, 870 * MM, 870 * MM, 45))
        assert state.on_table(pose)


@pytest.mark.parametrize(("enemy_x", "side"), [(100, -1), (800, 1)])
def test_the_jets_rookie_turns_toward_the_nearest_enemy(enemy_x, side):
    squads = [FULL_DIAL], [FULL_DIAL] * 2
    state = jets_at((450, 300, 0), (900 - enemy_x, 850, 180), (enemy_x, 300, 0), squads=squads)
    action, reason = choice(state, "rookie")
    assert turn_of(action[2]) * side > 0
    assert "B2" in reason


def test_the_jets_rookie_opens_the_range_when_too_close():
    state = jets_at((450, 450, 0), (450, 390, 0))
    action, reason = choice(state, "rookie")
    assert apart(state.destination(0, action[2]), state.pose(1)) > 200 * MM
    assert reason == "Too close to B1: opens the range"


def test_the_rookie_shoots_the_nearest_jet_and_the_ace_the_best():
    tank, wreck = Fighter("Tank", 9, 1, 4, [6]), Fighter("Wreck", 1, 4, 1, [6])
    state = jets_at(
        (450, 200, 0), (420, 390, 0), (500, 400, 0), squads=([FULL_DIAL], [tank, wreck])
    )
    dial_all(state, "F1", "F1", "F1").apply((MOVE, 0))
    assert choice(state, "rookie")[0] == (FIRE, 1)
    assert choice(state, "ace") == ((FIRE, 2), "Best shot: 69% to hit B2")


def test_the_ace_first_moves_the_jet_whose_target_could_get_away():
    squads = [FULL_DIAL] * 2, [FULL_DIAL]
    state = jets_at((100, 100, 0), (450, 300, 0), (450, 470, 90), squads=squads)
    assert choice(dial_all(state, "F1", "F1", "F3"), "ace")[0] == (MOVE, 1)


def test_the_ace_keeps_clear_of_where_its_wingman_has_dialled():
    squads = [FULL_DIAL] * 2, [FULL_DIAL]
    state = jets_at((380, 300, 45), (520, 300, 315), (450, 600, 180), squads=squads)
    state.apply((jets.DIAL, 0, MANEUVERS.index("F1")))
    wingman = state.destination(0, state.dials[0])
    for seed in range(20):
        end = state.destination(1, choice(state, "ace", seed)[0][2])
        assert apart(end, wingman) > 45 * MM


def test_the_ace_mixes_its_dial_in_a_dogfight():
    state = jets_at((450, 350, 0), (520, 560, 225))
    dialled = Counter(choice(state, "ace", seed)[0] for seed in range(60))
    assert max(dialled.values()) < 45


@BOTH
def test_after_an_overrule_the_calls_are_the_devices_own(pilot):
    for enemy_y, call in ((400, (CLEAR,)), (300, (COLLIDE, 1))):
        state = dial_all(jets_at((450, 200, 0), (450, enemy_y, 0)), "F1", "F1")
        state.apply((OVERRULE,))
        state.apply((MOVE, 0))
        assert choice(state, pilot)[0] == call
    state.apply((CLEAR,))
    assert choice(state, pilot)[0] == (FIRE, 1, 1)


@BOTH
def test_a_biplane_lines_up_a_shot_and_takes_it(pilot):
    state = biplanes_at((450, 450, 0), (640, 370, 90))
    state.apply(choice(state, pilot)[0])
    assert choice(state, pilot) == ((FIRE, 1), "Best shot: 50% to hit B")


def test_the_biplanes_rookie_closes_from_afar_and_opens_the_range_when_too_close():
    for enemy_x, closes in ((850, True), (480, False)):
        state = biplanes_at((400, 450, 0), (enemy_x, 450, 0))
        end = state.destination(state.pose(0), choice(state, "rookie")[0])
        change = apart(end, state.pose(1)) - apart(state.pose(0), state.pose(1))
        assert (change < -90 * MM) if closes else (change > 90 * MM)


def test_the_biplanes_ace_takes_the_shot_that_cannot_be_answered():
    for seed in range(10):
        state = biplanes_at((450, 450, 0), (250, 466, 0), (770, 466, 0))
        state.apply(choice(state, "ace", seed)[0])
        assert state.targets(0, state.pose(0)) == [1]
        for angle in range(-180, 180):
            assert 0 not in state.targets(
                1, state.destination(state.pose(1), (biplanes.FLY, angle))
            )


@pytest.mark.parametrize("game", ["jets", "biplanes"])
def test_the_ace_outflies_the_rookie(game):
    setup, tally = Setup(game), Tally()
    setup.squads = [load_roster(None)[:2]] * 2
    for outcome, seat in series(
        setup, [load_pilot(game, "ace"), load_pilot(game, "rookie")], 40, 1
    ):
        tally.add(outcome, seat)
    assert tally.interval[0] > 0.5
    assert not tally.flew_off


def test_our_twelve_fighters():
    roster = load_roster(None)
    assert len({(each.hp, each.attack, each.defence) for each in roster}) == len(roster) == 12
    assert len({each.basic().dial for each in roster}) == 12
    assert sum(each.attack > each.defence for each in roster) > 6
    assert max(len(each.name) for each in roster) <= 8
    assert all(each.points for each in roster)
    assert {each.weapon for each in roster} == set(range(len(WEAPONS)))
    assert {each.ability for each in roster} == set(range(len(ABILITIES)))


def test_under_the_basic_rules_the_first_six_are_as_released():
    def stats(fighters):
        return [(each.name, each.hp, each.attack, each.defence, each.dial) for each in fighters]

    released = load_roster(ROOT / "tests" / "cases" / "first-six-fighters.csv")
    assert stats(each.basic() for each in load_roster(None)[:6]) == stats(released)


def test_percent_never_rounds_to_a_certainty():
    assert [percent(ways, 4096) for ways in (0, 1, 2816, 4095, 4096)] == [0, 1, 69, 99, 100]


DOGFIGHTS = """
from engine.loading import load
from engine.dice import seeded
from engine.jets.fighters import Fighter
from engine.setup import Setup

for game, advanced in (("jets", False), ("jets", True), ("biplanes", False)):
    setup, chance = Setup(game), seeded(3)
    setup["players"] = 3
    setup.squads = [[Fighter("Full", 4, 3, 1, list(range(15)) + [19], 1, 3)] * 2] * 3
    if advanced:
        setup["rules"], setup["rounds"] = "advanced", 4
        setup.terrain = [(kind, (350 + 200 * kind) << 10, 450 << 10, 150 << 10) for kind in (0, 1)]
    state = setup.start()
    while not state.over and state.round < 7:
        if state.dice_due():
            state.apply((0,) + tuple(chance.roll(state.dice_due())))
            continue
        pilot = load("engine." + game + (".ace" if state.turn else ".rookie"))
        thinking = pilot.decide(state.view(state.turn), chance)
        try:
            while True:
                next(thinking)
        except StopIteration as done:
            print(done.value)
            state.apply(done.value[0])
"""


def test_the_deployed_pilots_choose_the_same_on_micropython(tmp_path, capsys):
    find_micropython()
    copy_sources(tmp_path)
    exec(DOGFIGHTS, {})
    on_the_desktop = capsys.readouterr().out
    assert "Best shot: missile" in on_the_desktop
    assert run_micropython(tmp_path, DOGFIGHTS) == on_the_desktop
