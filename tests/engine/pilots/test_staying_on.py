"""Jets pilots keep any fighter on the table that can stay on it, by an oracle of our own here."""

import cmath
import math
import random

import pytest

from engine import Refused
from engine.actions import NUDGE, PLACE
from engine.dice import seeded
from engine.geometry import MM
from engine.jets.fighters import Fighter
from engine.jets.pilots.course import MARGIN, steps
from engine.jets.rules import DIAL
from engine.setup import Setup
from paths import CASES
from sim.inputs.files import load_roster
from sim.study.arena import Tally, ask, load_pilot, series

BOTH = pytest.mark.parametrize("pilot", ["rookie", "ace"])
DOUBT = 0.05  # mm: a way that passes nearer than this to the rule's limit is not counted on
WIDE = Fighter("Wide", 6, 2, 1, [5, 8])  # L45-3 F3


class Oracle:
    """Tries every way, in floating point. A place is y + xj, so that a right turn is positive."""

    def __init__(self, setup, dial):
        self.half, self.size = setup["base"] / 2, (setup["table depth"], setup["table width"])
        self.moves, self.lost = [], set()
        for maneuver in dial:
            degrees, length = maneuver // 3 * 45 - 90, 50 * (maneuver % 3 + 1)
            turn = cmath.rect(1, math.radians(degrees))
            template = length * turn
            if degrees and setup["turns"] == "curved":
                template = length * (turn - 1) / (1j * math.radians(degrees))
            self.moves.append((self.half + template + self.half * turn, degrees))
        self.moves.sort(key=lambda move: (-abs(move[1]), abs(move[0])))

    def can_stay(self, pose):
        """Whether some way comes back to where it has been. Short ones are tried first."""
        for depth in (10, 16, 24, 60):
            self.cut_short = {}
            found = self._search(complex(pose[1], pose[0]) / MM, pose[2], set(), depth)
            if found is not None:
                return found
        return True

    def _search(self, place, heading, way, depth):
        facing = cmath.rect(1, math.radians(heading))
        margin = self.half * (abs(facing.real) + abs(facing.imag)) - 0.25 + DOUBT
        if not all(
            margin < at < size - margin
            for at, size in zip((place.real, place.imag), self.size, strict=True)
        ):
            return False
        key = round(place.real, 2), round(place.imag, 2), heading
        if key in way or key in self.lost:
            return key in way
        if depth <= self.cut_short.get(key, 0):
            return None
        way.add(key)
        answer = False
        for step, turn in self.moves:
            found = self._search(place + step * facing, (heading + turn) % 360, way, depth - 1)
            if found:
                return True
            answer = None if found is None else answer
        way.remove(key)
        if answer is None:
            self.cut_short[key] = depth
        else:
            self.lost.add(key)
        return answer


def awkward_setup(rng):
    """A dial that is one-sided, fast, gentle or sparse, often on a table with little room."""
    pool = rng.choice(
        [range(15), range(3, 12), range(3, 12), range(3, 9), range(6, 15), (2, 5, 8, 11, 14)]
    )
    dial = rng.sample(list(pool), rng.randint(1, 5))
    while True:
        setup = Setup("jets")
        setup["base"] = rng.choice([20, 40, 40, 80, rng.randint(20, 80)])
        setup["zone"] = rng.choice([100, setup["base"] + 10])
        setup["turns"] = rng.choice(["curved", "pivot"])
        for side in ("table width", "table depth"):
            setup[side] = rng.choice([400, 600, 900, rng.randint(400, 700), rng.randint(400, 1200)])
        setup.squads = [[Fighter("Odd", 15, 1, 6, dial)]] * 2
        try:
            setup.check()
        except Refused:
            continue
        return setup, dial


def deploy(state, pilot):
    while not state.round:
        state.apply(ask(load_pilot("jets", pilot), state, seeded(0))[0])
    return state


def stays_on(state, pilot, rng, rounds=25):
    """The enemy hops about the rim of the table, to lure the pilot there."""
    chance = seeded(rng.randrange(1000))
    for _ in range(rounds):
        state.x[1], state.y[1] = (
            rng.choice([60 * MM, size - 60 * MM]) for size in (state.width, state.depth)
        )
        verb, _, maneuver = ask(load_pilot("jets", pilot), state, chance)[0]
        pose = state.destination(0, maneuver)
        if verb != DIAL or not state.on_table(pose):
            return False
        state.apply((NUDGE, 0, *pose))
    return True


def from_anywhere(seed, pilot):
    """None if the fighter was lost from the start."""
    rng = random.Random(seed)
    setup, dial = awkward_setup(rng)
    state = setup.start()
    while not state.round:
        state.apply(state.choices()[0])
    x, y = (rng.randint(57 * MM, size - 57 * MM) for size in (state.width, state.depth))
    state.apply((NUDGE, 0, x, y, rng.choice([45 * rng.randrange(8), rng.randrange(360)])))
    return stays_on(state, pilot, rng) if Oracle(setup, dial).can_stay(state.pose(0)) else None


def from_the_zone(seed, pilot):
    """None if the oracle finds no place to start from either."""
    rng = random.Random(seed)
    setup, dial = awkward_setup(rng)
    if stays_on(deploy(setup.start(), pilot), pilot, rng):
        return True
    oracle = Oracle(setup, dial)
    for _ in range(60):
        x, y = rng.randrange(setup["table width"]), rng.randrange(setup["zone"])
        pose = x * MM, y * MM, 45 * rng.randrange(8)
        try:
            setup.start().apply((PLACE, 0, *pose))
        except Refused:
            continue
        if oracle.can_stay(pose):
            return False
    return None


@BOTH
@pytest.mark.parametrize("trial", [from_anywhere, from_the_zone])
def test_a_fighter_that_can_stay_on_does(pilot, trial):
    outcomes = {seed: trial(seed, pilot) for seed in range(pilot == "ace", 120, 2)}
    assert [seed for seed, stayed in outcomes.items() if stayed is False] == []
    assert list(outcomes.values()).count(True) > 15


@BOTH
def test_the_gentle_turner_never_flies_off(pilot):
    setup = Setup("jets")
    barge = load_roster(CASES / "faults" / "gentle-turner.csv")
    setup.squads = [barge * 2] * 2
    for outcome, _ in series(setup, [load_pilot("jets", pilot)] * 2, 8, 1, rounds=30):
        tally = Tally()
        tally.add(outcome, 0)
        tally.add(outcome, 1)
        assert not tally.flew_off


def test_every_seat_deploys_a_wide_turner_where_it_can_stay():
    setup = Setup("jets")
    setup["players"], setup.squads = 4, [[WIDE] * 2] * 4
    state = deploy(setup.start(), "rookie")
    assert all(Oracle(setup, WIDE.dial).can_stay(state.pose(piece)) for piece in range(8))


def test_a_fighter_out_of_line_leaves_the_others_a_place():
    setup = Setup("jets")
    setup["table width"], setup["table depth"], setup["base"] = 400, 400, 80
    setup["players"], setup.squads = 3, [[Fighter("Left", 3, 2, 1, [2])] * n for n in (2, 2, 4)]
    assert deploy(setup.start(), "rookie").round == 1


def test_the_kept_steps_are_the_rules_own():
    def outcome(thinking):
        try:
            while True:
                next(thinking)
        except StopIteration as done:
            return done.value

    rng = random.Random(1)
    for _ in range(60):
        state = awkward_setup(rng)[0].start()
        state.heading[0] = heading = rng.choice([0, 45, rng.randrange(360)])
        step = outcome(steps(state, heading))
        for on in range(15):
            assert state.destination(0, on)[:2] == (step[on], step[~on])
        assert state.on_table((step[MARGIN] + 1, 200 * MM, heading))
        assert not state.on_table((step[MARGIN], 200 * MM, heading))
