"""What programs are told of seeded matches. It uses only what release 2d00f7d offers."""

import hashlib
import random

from engine.game import tell
from engine.match import Match
from engine.record.reader import Replay
from engine.record.writer import write_record
from engine.setup import Setup
from matches import case_card, play_randomly, random_setup


def of_match(game, mode, seed):
    rng = random.Random(seed)
    match = Match(random_setup(rng, game, mode))
    state = match.setup.start()
    for action, events in play_randomly(rng, match, 150, corrections=0.08):
        yield action, events, state.apply(action), [tell(event) for event in events]
    yield (record := write_record(match))
    yield list(Replay(card=case_card()).calls(record))


def digest(things):
    return hashlib.sha256(repr(list(things)).encode()).hexdigest()[:12]


def of_arena(game):
    """With the built-in roster and card."""
    from sim import arena
    from sim.files import load_card, load_roster

    setup, tally = Setup(game), arena.Tally()
    setup["mode"], setup.card = "tracked", load_card(None)
    setup.squads = [load_roster(None)[:2]] * 2 if game == "jets" else []
    pilots = [arena.load_pilot(game, "random")] * 2
    for outcome, seat in arena.series(setup, pilots, 4, 1, 12):
        tally.add(outcome, seat)
        yield outcome.events, outcome.rounds, repr(tally)
