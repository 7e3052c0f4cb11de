"""Setups, endless matches and saved images, for tests of the store."""

from contextlib import nullcontext

from engine.actions import ADJUST, CLEAR, FIRE, MOVE, NUDGE, PASS, ROLL
from engine.jets.fighters import Fighter
from engine.jets.phases import DIAL
from engine.match import Match
from engine.packing import pack
from engine.planes import Planes
from engine.setup import Setup
from matches import CASES, random_action
from saves import store as kinds
from saves.cards import find_card
from saves.matches import read_match
from saves.saver import Saver

SAVED = CASES.parent / "saved"
CARD = str(CASES / "card.txt")
# The logbook's is eight names with three-figure totals in every game, and every solo best.
LARGEST_RECORDS = {
    kinds.PREFERENCES: b"\4\1\1",
    kinds.COUNTERS: bytes(8),
    kinds.ROSTER: bytes(4),
    kinds.NAMES: b"N" * 72,
    kinds.COUNTER_NAMES: b"C" * 72,
    kinds.LAYOUT: bytes(4 + 2 * 64),
    kinds.LOGBOOK: pack(
        number
        for name in range(8)
        for row in [[game, 250, 250, 30, 250] for game in range(4)]
        + [[8 + level, 9, 20, 0, 0] for level in range(3)]
        for number in [name, *row]
    ),
}


def saved_image(name):
    return bytes.fromhex((SAVED / f"{name}.hex").read_text()).ljust(4096, b"\xff")


def jets(*names):
    """Two squads in table mode, of fighters with the most HP and dice."""
    setup, fighters = Setup("jets"), [Fighter(name, 15, 6, 6, range(15)) for name in names]
    setup["mode"] = "table"
    setup.squads = [fighters[: len(names) // 2], fighters[len(names) // 2 :]]
    return setup


def plain(game):
    setup = Setup(game)
    setup["mode"] = "table"
    return setup


def described(setup):
    if setup is None:
        return None
    squads = [
        [[one.name, one.hp, one.attack, one.defence, list(one.dial)] for one in squad]
        for squad in setup.squads
    ]
    settings = {
        setting.name: setup[setting.name]
        for setting in setup.settings
        if not setting.optional or setup[setting.name] != setting.default
    }
    return {"settings": settings, "seats": setup.seats, "real": setup.real_dice, "squads": squads}


def replayed(store, game):
    setup, card, log = read_match(store, store.slot(game))
    setup.card = find_card(CARD, card) if card else None
    match = Match(setup, log)
    match.catch_up()
    return match


class Host(Saver):
    """A saver with a `match` in play, which it checkpoints and reopens as the shell does."""

    match = None

    def __init__(self, flash, card=""):
        super().__init__(flash, flash.spare, lambda: 0, card, nullcontext)

    def play(self, action):
        self.match.perform(action)
        self.enter(action[0], pack(action[1:]))

    def enter(self, kind, payload=b""):
        game = self.match.setup.game
        self.note(game, kind, payload)
        if game in self.take_shrunk():
            self.match = replayed(self.store, game)
        self.save_checkpoint(self.match)


def quiet_action(state, rng=None, shoots=False):
    """One that never ends the match. With no `rng` it is in table mode, and nobody is hurt."""
    if rng is None:
        if due := state.dice_due():
            return (ROLL, 5, 2) if due == 2 else (ROLL, *[4] * due)
        wanted = (DIAL, MOVE, CLEAR, FIRE if shoots else PASS)
        return [one for one in state.choices() if one[0] in wanted][-1 if shoots else 0]
    on_table = isinstance(state, Planes)
    for piece, count in enumerate(state.hp if on_table else state.score):
        if count != (best := state.full_hp[piece] if on_table else 0):
            return ADJUST, piece, best
    action, trial = random_action(rng, state), state.copy()
    trial.perform(action)
    if trial.over or (on_table and trial.pieces() != state.pieces()):
        if on_table and state.tracked:
            return NUDGE, rng.choice(state.pieces()), state.width // 2, state.depth // 2, 0
        return ADJUST, 0, state.full_hp[0] if on_table else 0
    return action
