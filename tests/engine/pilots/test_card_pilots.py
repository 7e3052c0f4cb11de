"""The pilots of the duel and solo."""

import itertools
import random
from collections import Counter

import pytest

from engine.actions import FIRE, MOVE, PLACE, ROLL
from engine.baron import ace as duel_ace
from engine.baron import rules as duel
from engine.card import BONE, LABELS, MUSTACHE, NO_MARK, Card
from engine.card import CARDS as BUILT_IN
from engine.cubes import END, GO, GOAL
from engine.dice import seeded
from engine.setup import Setup
from engine.solo import ace as solo_ace
from engine.solo import rules as solo
from paths import CASES
from sim.inputs.files import built_in_card, load_card
from sim.study.arena import Tally, ask, load_pilot, play, series


def dense_card():
    """The largest that a file may hold: 32 spaces a side, six paths at each, mostly C and R."""
    card = Card()
    for side, index in itertools.product(range(2), range(32)):
        label = index + 1 if index < 10 else LABELS.index("RC"[index % 2])
        card.add_space(f"{'fb'[side]}{index}", label, side, 0, 0)
    marks = itertools.cycle([BONE, *[NO_MARK] * 4, MUSTACHE, *[NO_MARK] * 4])
    for first, index, stride in itertools.product((0, 32), range(32), (1, 5, 12)):
        if (index, stride) != (0, 1):
            card.add_path(first + index, first + (index + stride) % 32, next(marks))
    card.add_path(0, 33, NO_MARK)
    card.add_path(1, 32, NO_MARK)
    card.starts = [0, 16, 32, 48]
    return card


def line_card(labels, marks=()):
    """Each side is one row of spaces, and there is no exit."""
    card, labels = Card(), labels.split()
    for side in range(2):
        for index, label in enumerate(labels):
            card.add_space(f"{'fb'[side]}{index}", LABELS.index(label), side, 0, 0)
        first = side * len(labels)
        for index in range(len(labels) - 1):
            card.add_path(first + index, first + index + 1, dict(marks).get(index, NO_MARK))
        card.starts += [first, first + len(labels) - 1]
    return card


CARDS = {
    "ours": load_card(None),
    "rings": load_card(CASES / "card.txt"),
    "dense": dense_card(),
    "line": line_card("1 2 3 4 5 6", {1: BONE, 3: MUSTACHE}),
}


def set_up(game, card, **settings):
    setup = Setup(game)
    setup.card = card
    for name, value in settings.items():
        setup[name] = value
    return setup


def position(game, card, **fields):
    state = set_up(game, card).start()
    vars(state).update({"round": 1, "due": 0} | fields)
    return state


def decision(pilot, state):
    return ask(load_pilot(state.setup.game, pilot), state, seeded(0))


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize(
    ("game", "pilot", "settings"),
    [
        ("baron", "rookie", {}),
        ("baron", "ace", {}),
        ("solo", "ace", {"level": "normal"}),
        ("solo", "ace", {"level": "hard"}),
    ],
)
def test_every_decision_is_legal_and_explained_in_one_line(game, pilot, settings, card):
    reasons = []

    def watched(view, chance):
        action, reason = yield from load_pilot(game, pilot)(view, chance)
        reasons.append(reason)
        return action, reason

    for seed in range(1 if card == "dense" else 4):
        play(set_up(game, CARDS[card], **settings), [watched] * 2, seed, rounds=12)  # or Refused
    assert reasons
    assert all(0 < len(line) <= 40 and line.isascii() and line.isprintable() for line in reasons)


@pytest.mark.parametrize(
    ("game", "pilot", "fields", "most_pauses"),
    [
        ("baron", "rookie", {"phase": duel.ROUTING, "at": [3, 20], "die": 5, "reserve": 2}, 55),
        ("baron", "ace", {"phase": duel.ROUTING, "at": [3, 20], "die": 5, "reserve": 2}, 70),
        ("solo", "ace", {"phase": solo.KEEPING, "at": [20, -1], "hand": [1, 2, 3, 4, 5]}, 115),
    ],
)
def test_thinking_on_the_densest_card_pauses_and_is_bounded(game, pilot, fields, most_pauses):
    pauses = list(load_pilot(game, pilot)(position(game, CARDS["dense"], **fields), seeded(0)))
    assert 1 <= len(pauses) <= most_pauses
    assert set(pauses) == {None}


@pytest.mark.parametrize(
    ("pilots", "least"), [(("ace", "random"), 0.8), (("rookie", "random"), 0.8)]
)
def test_duel_pilots_beat_chance(pilots, least):
    tally = Tally()
    loaded = [load_pilot("baron", name) for name in pilots]
    for outcome, seat in series(set_up("baron", CARDS["ours"]), loaded, 20, seed=1):
        tally.add(outcome, seat)
    assert tally.share >= least


@pytest.mark.parametrize("pilot", ["rookie", "ace"])
def test_duel_pilots_dive_when_they_can(pilot):
    card = line_card("1 2 3 4 5 6")
    state = position("baron", card, phase=duel.ROUTING, at=[2, 4], die=2, reserve=2)
    assert decision(pilot, state)[0] == (GO, 3, 4)


def test_the_rookie_takes_a_long_shot_and_otherwise_moves():
    card = line_card("1 2 3 4 5 6")
    near, far = (
        position("baron", card, phase=duel.DECLARING, at=[0, at], reserve=1) for at in (3, 4)
    )
    assert (decision("rookie", near)[0], decision("rookie", far)[0]) == ((FIRE,), (MOVE,))


def test_the_ace_fires_at_close_range_and_quotes_the_odds():
    card = line_card("1 2 3 4 5 6")
    state = position("baron", card, phase=duel.DECLARING, at=[2, 3], reserve=1)
    assert decision("ace", state) == ((FIRE,), "A shot from 1 away hits 42% of the time")


def test_the_ace_stays_behind_its_own_marks():
    """Three bones are more than the Baron can cross, and every route leads out toward him."""
    card = line_card("1 2 3 4 5 6 1 2 3 4 5", {0: BONE, 1: BONE, 2: BONE})
    state = position("baron", card, phase=duel.DECLARING, at=[0, 6], reserve=1)
    assert decision("ace", state)[0] == (END,)


def test_after_a_ruse_the_ace_picks_the_tie_that_its_mark_shields():
    card = line_card("4 1 2 1 3 5 6", {2: MUSTACHE})
    fields = {"phase": duel.FOLLOWING, "at": [2, 9], "turn": 1, "die": 1, "reserve": 2}
    assert decision("ace", position("baron", card, **fields))[0] == (PLACE, 3)


@pytest.mark.parametrize("name", BUILT_IN[1:])
def test_the_aces_walk_misses_no_route_on_our_cards(name):
    card = built_in_card(name)
    for start, player in itertools.product(range(len(card.names)), range(2)):
        view = position("baron", card, at=[start, start])
        walk = lambda view, _: duel_ace._walk(view, player, start)  # noqa: B023, E731
        for face, costs in enumerate(ask(walk, view, None), 2):
            view.mover, view.die, view.reserve = player, face, 2
            found = {end: cost for end, cost in enumerate(costs) if cost <= 2}
            assert found == {route[-1]: cost for route, cost in view.best_routes()}


def worth_after(state, action, known):
    """Plain expectimax over the referee's own states, to the end of the round."""
    state = state.copy()
    state.apply(action)
    if state.over:
        return solo_ace.MATCH_WORTH * (1 if state.winner == 0 else -1)
    if state.round > 1:
        return state.score[0] * solo_ace.BONE_WORTH - state.score[1] * solo_ace.BARON_WORTH
    key = tuple(state.pack())
    if key not in known:
        if due := state.dice_due():
            rolls = Counter(
                tuple(sorted(roll)) for roll in itertools.product(range(1, 7), repeat=due)
            )
            total = sum(
                ways * worth_after(state, (ROLL, *roll), known) for roll, ways in rolls.items()
            )
            known[key] = total / 6**due
        else:
            known[key] = max(worth_after(state, choice, known) for choice in state.choices())
    return known[key]


@pytest.mark.parametrize("card", ["ours", "rings"])
@pytest.mark.parametrize("phase", [solo.KEEPING, solo.STEPPING, solo.CHANGING, solo.PICKING])
def test_solo_choice_is_as_good_as_brute_force(card, phase):
    card, draw, compared = CARDS[card], random.Random(phase), 0
    while compared < 12:
        state = position(
            "solo",
            card,
            phase=phase,
            at=[draw.randrange(len(card.names)), -1],
            hand=sorted(
                draw.choices(range(1, 7), k=draw.randint(2, 4 if phase == solo.STEPPING else 3))
            ),
            score=[draw.choice((0, GOAL - 2, GOAL - 1)) for _ in range(2)],
        )
        known = {}
        worths = {action: worth_after(state, action, known) for action in state.choices()}
        if len(set(worths.values())) > 1:
            compared += 1
            # The ace rounds each mean down, by less than one part in a thousand of a point.
            assert worths[decision("ace", state)[0]] == pytest.approx(max(worths.values()), abs=6)


def test_the_bound_never_cuts_the_search_on_our_card(monkeypatch):
    card, draw = CARDS["ours"], random.Random(5)
    states = [
        position(
            "solo",
            card,
            phase=solo.KEEPING,
            at=[at, -1],
            hand=sorted(draw.choices(range(1, 7), k=5)),
        )
        for at in range(len(card.names))
    ]
    bounded = [decision("ace", state) for state in states]
    monkeypatch.setattr(solo_ace, "_TRAILS", 10**6)
    assert bounded == [decision("ace", state) for state in states]


@pytest.mark.parametrize(
    ("phase", "at", "hand", "hint"),
    [
        (solo.STEPPING, 0, [1, 3, 5], "Go 3 > C > 5: 2 bones"),
        (solo.STEPPING, 1, [4, 5], "Go C (use 4) > 5: 1 bone"),
        (solo.KEEPING, 0, [1, 3, 5], "Keep, go 3 > C > 5: 2 bones"),
        (solo.KEEPING, 0, [1, 1, 1], "Kept, they take no step: no score"),
        (solo.CHANGING, 2, [2], "Turn 2 to 5, go 5: 1 bone"),
        (solo.STEPPING, 4, [4], "Go 4: 1 mustache"),
    ],
)
def test_solo_hint_is_the_line(phase, at, hand, hint):
    card = line_card("1 3 C 5 2 4 6", {0: BONE, 2: BONE, 4: MUSTACHE})
    walked = [solo.path_key(0, 1)] if at in (1, 2) else []
    state = position("solo", card, phase=phase, at=[at, -1], hand=hand, walked=walked)
    assert decision("ace", state)[1] == hint


def test_a_long_solo_hint_keeps_its_first_step():
    card = line_card("1 EVEN EVEN EVEN EVEN EVEN 2 3 4 5 6", {0: BONE, 1: BONE, 2: MUSTACHE})
    state = position("solo", card, phase=solo.STEPPING, at=[0, -1], hand=[2] * 5)
    assert decision("ace", state)[1] == "Go EVEN (use 2)>..: 2 bones, 1 mustache"
