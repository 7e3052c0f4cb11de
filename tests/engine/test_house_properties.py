"""What must hold in any match under the house rules, over seeded random play."""

import functools
import random

import pytest

from engine import Refused, events
from engine.actions import FIRE
from engine.game import NOBODY
from engine.jets.phases import DIAL, UNKNOWN
from engine.loading import load
from engine.match import Match
from engine.packing import pack, unpack
from engine.record.writer import write_record
from engine.wording import words
from house import KINDS, house_setup
from matches import play_randomly, random_correction
from saves.setups import pack_setup, unpack_setup
from saves.store import FIRST_FIGHTER
from sim.inputs.records import read_record

every_kind = pytest.mark.parametrize(("kind", "mode"), KINDS)


@functools.cache
def matches(kind, mode):
    played = []
    for seed in range(20 if kind == "advanced" else 8):
        rng = random.Random(seed)
        played.append(Match(house_setup(rng, kind, mode)))
        list(play_randomly(rng, played[-1], 90, corrections=0.05 * (seed % 2)))
    return played


def steps(match):
    """The state before each action, the action, and then its events as the referee has them."""
    state = match.setup.start()
    for at in range(len(match.log)):
        before = state.copy()
        yield before, match.log[at], state.perform(match.log[at], True)
    assert state.pack() == match.state.pack(), "measuring changed the match"


@every_kind
def test_an_export_replays_to_the_same_state_and_exports_the_same(kind, mode):
    for match in matches(kind, mode):
        record = write_record(match)
        state = read_record(record).state
        assert state.summary() == match.state.summary(), record
        assert record.startswith(write_record(Match(state.setup)))


@every_kind
def test_so_does_one_that_starts_from_a_snapshot(kind, mode):
    for whole in matches(kind, mode):
        match, cut = Match(whole.setup), len(whole.log) // 2
        for at in range(len(whole.log)):
            if at == cut:
                match.forget_history()
            match.perform(whole.log[at])
        assert read_record(write_record(match)).state.summary() == whole.state.summary()


@every_kind
def test_a_saved_setup_and_a_packed_state_are_all_of_a_match(kind, mode):
    for match in matches(kind, mode):
        records = {}

        def file_fighter(record, records=records):
            records[FIRST_FIGHTER + len(records)] = record
            return FIRST_FIGHTER + len(records) - 1

        numbers = iter(unpack(pack(pack_setup(match.setup, 0, file_fighter) + [7])))
        setup, _ = unpack_setup(numbers, records)
        assert list(numbers) == [7]
        assert write_record(Match(setup)) == write_record(Match(match.setup))
        assert [list(map(vars, own)) for own in setup.squads] == [
            list(map(vars, own)) for own in match.setup.squads
        ]
        twin = setup.start()
        for before, action, happened in steps(match):
            twin.unpack(unpack(pack(before.pack())))
            assert twin.perform(action, True) == happened


@every_kind
def test_every_choice_is_accepted_and_a_refusal_changes_nothing(kind, mode):
    rng, refused = random.Random(1), 0
    for match in matches(kind, mode)[:8]:
        notation = load(f"engine.{match.setup.game}.notation").NOTATION(match.state)
        for state, action, _ in steps(match):
            packed, choices = state.pack(), state.choices()
            assert bool(choices) != bool(state.dice_due())
            for choice in rng.sample(choices, min(2, len(choices))):
                state.copy().perform(choice)
                keyword, *rest = notation.write(choice).split()
                assert notation.read(keyword, rest) == choice
            wrong = [action[0], *(rng.choice([one, rng.randint(-1, 9)]) for one in action[1:])]
            for trial in (tuple(wrong), random_correction(rng, state)):
                try:
                    state.perform(trial)
                except Refused:
                    refused += 1
                    assert state.pack() == packed, trial
                else:
                    assert trial[0] != FIRE or trial in choices
                    state.unpack(packed)
    assert refused > 50


@every_kind
def test_nobody_fires_at_their_own_side_and_a_winner_leads_one(kind, mode):
    for match in matches(kind, mode):
        for state, _, happened in steps(match):
            for event in happened:
                if event[0] in (events.FIRED, events.SHOT_AT):
                    assert state.sides[event[1]] != state.sides[event[2]]
        winner = match.state.winner
        assert winner == NOBODY or match.setup.teams[winner] == winner
        assert match.state.round <= (match.setup["rounds"] or 99)


def test_random_play_reaches_every_house_event_and_each_has_words():
    told = {
        event[0]: words(state, event)
        for kind, mode in KINDS
        for match in matches(kind, mode)
        for state, _, happened in steps(match)
        for event in happened
    }
    wanted = (
        "SLID_BACK TIME_UP USED_WEAPON HIT_PEAK ARMOUR_HELD ESCAPED GOAL_MET ATTACK_DIE DEFENCE_DIE"
    )
    assert [name for name in wanted.split() if not told.get(getattr(events, name))] == []


def test_a_view_is_the_same_whatever_the_others_dialled():
    compared = 0
    for match in matches("advanced", "tracked"):
        for state, action, _ in steps(match):
            if action[0] == DIAL and action[2] != UNKNOWN:
                views = []
                for maneuver in state.fighters[action[1]].dial[:2]:
                    trial = state.copy()
                    trial.perform((DIAL, action[1], maneuver))
                    views.append(vars(trial.view(NOBODY)))
                assert views[0] == views[1]
                compared += 1
    assert compared > 50
