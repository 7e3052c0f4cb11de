"""Seeded random matches of every game, for any test that needs one, and the recorded cases."""

import functools

import pytest

from engine import GAMES, Refused
from engine.actions import ADJUST, CONCEDE, NUDGE, OVERRULE, ROLL, UNTRACK
from engine.geometry import MM
from engine.jets.fighters import MANEUVERS, Fighter
from engine.match import Match
from engine.planes import Planes
from engine.setup import Setup
from paths import CASES
from sim.inputs.files import load_card

GAMES_AND_MODES = [(game, mode) for game in GAMES for mode in ("table", "tracked")]


@functools.cache
def case_card():
    return load_card(CASES / "card.txt")


def assert_matches_case(state, expected):
    """Compares the keys that a case gives; positions within 0.2 mm."""
    for key, value in expected.items():
        if isinstance(value, dict):
            assert_matches_case(state[key], value)
        else:
            assert state[key] == (pytest.approx(value, abs=0.2) if key in ("x", "y") else value), (
                key
            )


def random_fighter(rng):
    dial = rng.sample(range(len(MANEUVERS)), rng.randint(1, len(MANEUVERS)))
    return Fighter("Test", rng.randint(1, 6), rng.randint(1, 6), rng.randint(0, 3), dial)


def random_setup(rng, game, mode):
    """Any setup that release 1.0 allows; each setting is as often its default as anything else."""
    while True:
        setup = Setup(game)
        for setting in setup.settings:
            if not setting.optional:
                setup[setting.name] = rng.choice([setting.default, rng.choice(setting.values)])
        setup["mode"], setup.card = mode, case_card()
        if game == "jets":
            sizes = [rng.randint(1, 4) for _ in range(setup["players"])]
            setup.squads = [[random_fighter(rng) for _ in range(size)] for size in sizes]
            if mode == "tracked" and setup["dials"] == "physical":
                continue
        try:
            setup.check()
        except Refused:
            continue
        return setup


def random_action(rng, state):
    """The dice that are due, or one of the legal choices."""
    if due := state.dice_due():
        return (ROLL, *(rng.randint(1, 6) for _ in range(due)))
    return rng.choice(state.choices())


def random_correction(rng, state):
    """A correction, which the state may well refuse. Those that cut a match short are rare."""
    verb = rng.choices([ADJUST, NUDGE, OVERRULE, CONCEDE, UNTRACK], [10, 12, 12, 1, 1])[0]
    on_table = isinstance(state, Planes)
    piece = rng.randrange(len(state.names if on_table else state.players))
    if verb == ADJUST:
        return ADJUST, piece, rng.randint(0, 4 if on_table else 10)
    if verb == NUDGE and on_table:
        # Near the middle, where pieces meet.
        x, y = (side // 2 + rng.randint(-150 * MM, 150 * MM) for side in (state.width, state.depth))
        return NUDGE, piece, x, y, rng.randrange(360)
    if verb == NUDGE:
        return NUDGE, piece, rng.randrange(len(case_card().names))
    return (CONCEDE, rng.randrange(len(state.players))) if verb == CONCEDE else (verb,)


def play_randomly(rng, match, actions=200, corrections=0.0):
    """Plays until the match ends or its log is this long, yielding (action, events) each time."""
    while not match.state.over and len(match.log) < actions:
        correcting = rng.random() < corrections
        action = (random_correction if correcting else random_action)(rng, match.state)
        try:
            events = match.play(action)
        except Refused:
            if not correcting:
                raise
        else:
            yield action, events


def random_match(rng, game, mode, actions=200, corrections=0.0):
    match = Match(random_setup(rng, game, mode))
    for _ in play_randomly(rng, match, actions, corrections):
        pass
    return match
