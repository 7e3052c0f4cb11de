"""What holds in every match of every game, over seeded random matches with corrections."""

import random

import pytest

from engine import Refused
from engine.actions import MOVE, PLACE, ROLL
from engine.dice import seeded
from engine.game import NOBODY, tell
from engine.jets.rules import DIAL, UNKNOWN
from engine.loading import load
from engine.match import Match
from engine.packing import pack, unpack
from engine.planes import Planes
from matches import GAMES_AND_MODES, play_randomly, random_action, random_match, random_setup

every_game = pytest.mark.parametrize(("game", "mode"), GAMES_AND_MODES)
MATCHES = 6


def positions(game, mode, actions=80):
    """(rng, match) at each point of some matches, half of them with corrections."""
    for seed in range(MATCHES):
        rng = random.Random(seed)
        match = Match(random_setup(rng, game, mode))
        yield rng, match
        for _ in play_randomly(rng, match, actions, corrections=0.1 * (seed % 2)):
            yield rng, match


def any_action(rng, state):
    """An action with the shape of one of the game's statements, and small arguments."""
    pattern, *action = rng.choice(load(f"engine.{state.setup.game}.notation").NOTATION.FORMS)
    for slot in filter(str.isupper, pattern.split()):
        count = rng.randint(1, 3) if slot.endswith("...") else 1
        action += [rng.choice([-2, 0, 0, 1, 1, 2, 3, rng.randrange(20)]) for _ in range(count)]
    return tuple(action)


@every_game
def test_there_is_always_a_way_forward_and_every_choice_is_accepted(game, mode):
    for rng, match in positions(game, mode):
        state = match.state
        choices = state.choices()
        assert [state.over, bool(state.dice_due()), bool(choices)].count(True) == 1
        assert len(set(choices)) == len(choices)
        for choice in rng.sample(choices, min(2, len(choices))):
            assert all(tell(event) for event in state.copy().apply(choice))


def is_listed(state, action):
    """Whether `choices` has this action, or leaves its kind out as it says that it may."""
    verb, choices = action[0], state.choices()
    notation = load(f"engine.{state.setup.game}.notation").NOTATION(state)
    keyword = notation.write(action).split()[0]
    if state.dice_due():
        return keyword in ("hits", "roll", "first")
    if keyword == "move" and not state.tracked and state.setup.game == "jets":  # naming is optional
        return action[:2] in choices
    if keyword in ("fly", "collide") or (verb == PLACE and isinstance(state, Planes)):
        return any(choice[0] == verb for choice in choices)
    if keyword == "go" and state.setup.game == "baron":
        return action[1:] in [route for route, _ in state.routes()]
    if keyword == "reroll":
        return (verb, *sorted(action[1:])) in choices or sorted(action[1:]) == state.hand
    return action in notation.choices() or (keyword == "dial" and action[2] == UNKNOWN)


@every_game
def test_only_legal_actions_are_accepted_and_a_refused_one_changes_nothing(game, mode):
    corrections = ("adjust", "concede", "mode", "overrule")
    accepted = refused = 0
    for rng, match in positions(game, mode):
        before, trial = match.state.pack(), match.state.copy()
        notation = load(f"engine.{game}.notation").NOTATION(trial)
        for _ in range(8):
            action = any_action(rng, trial)
            try:
                trial.apply(action)
            except Refused:
                refused += 1
                assert trial.pack() == before, action
            else:
                accepted += 1
                assert not match.state.over
                assert notation.write(action).startswith(corrections) or is_listed(
                    match.state, action
                ), action
                trial.unpack(before)
    assert min(accepted, refused) > 50


@every_game
def test_a_packed_state_is_the_whole_state(game, mode):
    def attributes(state):
        return {name: value for name, value in vars(state).items() if name != "_events"}

    for _, match in positions(game, mode):
        twin = match.setup.start()
        assert all(type(number) is int for number in match.state.pack())
        twin.unpack(unpack(pack(match.state.pack())))
        assert attributes(twin) == attributes(match.state)


@every_game
def test_looking_back_and_rewinding_are_exact(game, mode):
    for seed in range(MATCHES):
        rng = random.Random(seed)
        match = Match(random_setup(rng, game, mode))
        states = [match.state.pack()]
        for attempt in range(4):
            states += [match.state.pack() for _ in play_randomly(rng, match, 70, 0.1)]
            for length in {0, len(match.log), *rng.choices(range(len(states)), k=4)}:
                assert match.state_at(length).pack() == states[length]
            del states[rng.randrange(len(states)) + 1 :]
            match.rewind(len(states) - 1, counted=False)
            assert match.state.pack() == states[-1]
            if attempt == 1:
                match.forget_history()
                del states[:-1]
        resumed = Match(match.setup, match.log)
        resumed.catch_up()
        assert resumed.state.pack() == states[-1]


@every_game
def test_dice_taken_back_are_dealt_again(game, mode):
    def play(match, rng, chance):
        faces = []
        while not match.state.over and len(match.log) < 80:
            due = match.state.dice_due()
            action = match.deal(chance) if due else random_action(rng, match.state)
            match.play(action)
            faces += action[1:] if action[0] == ROLL else ()
        return faces

    for seed in range(4):
        match = Match(random_setup(random.Random(seed), game, mode))
        first = play(match, random.Random(1), seeded(1))
        assert match.reveals_since(0) or not first
        match.rewind(0, counted=True)
        again = play(match, random.Random(2), seeded(2))
        assert again[: len(first)] == first[: len(again)]
        assert match.log.undos == 1


@every_game
def test_a_finished_match_has_the_winner_that_its_state_shows(game, mode):
    actions = 1000 if game == "baron" else 150  # a random duel is long, but quick to play
    matches = [random_match(random.Random(seed), game, mode, actions) for seed in range(MATCHES)]
    finished = [match.state for match in matches if match.state.over]
    assert finished
    for state in finished:
        if not isinstance(state, Planes):
            assert state.score[state.winner] == 10 > state.score[1 - state.winner]
        elif game == "jets" or state.round != state.setup["rounds"]:
            standing = {state.owners[piece] for piece in state.pieces()}
            assert standing == {state.winner} - {NOBODY}


@pytest.mark.parametrize("mode", ["table", "tracked"])
def test_views_and_events_are_the_same_whatever_was_dialled(mode):
    """A twin match differs in one dial, and is followed until that dial is revealed."""
    compared = 0
    for seed in range(3 * MATCHES):
        rng = random.Random(seed)
        match = Match(random_setup(rng, "jets", mode))
        twin, secret = match.state.copy(), None
        for action, events in play_randomly(rng, match, 80, 0.1):
            state = match.state
            if action == (MOVE, secret):
                twin, secret = state.copy(), None
                continue
            if action[0] == DIAL and secret is None and rng.random() < 0.5:
                secret = action[1]
                action = (DIAL, secret, rng.choice(state.fighters[secret].dial))
            assert twin.apply(action) == events
            assert twin.summary() == state.summary()
            for viewer in range(NOBODY, len(state.players)):
                if secret is not None and viewer != state.owners[secret]:
                    assert twin.view(viewer).pack() == state.view(viewer).pack()
                    assert twin.view(viewer).choices() == state.choices()
                    compared += twin.pack() != state.pack()
    assert compared > 100
