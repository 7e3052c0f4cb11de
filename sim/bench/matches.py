"""Makes matches with the engine alone, for the probes and for a store that is nearly full."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from engine.actions import FIRE
from engine.dice import DICE_STREAM, PILOT_STREAM, seeded
from engine.game import Game
from engine.jets.fighters import Fighter
from engine.match import Match
from engine.packing import pack
from engine.setup import Setup
from saves.matches import begin
from saves.store import SEEN
from sim.handheld.flash import Flash
from sim.inputs.files import load_card, load_roster
from sim.saves.stores import open_saver
from sim.study.arena import ask, load_pilot

LONG_ROUNDS = 30


def make_setup(game: str, players: int = 2) -> Setup:
    """Return a tracked setup, with two of the roster's fighters each or the built-in card."""
    setup = Setup(game)
    if game in ("jets", "biplanes"):
        setup["players"] = players
    else:
        setup.card = load_card(None)
    if game == "jets":
        setup.squads = [load_roster(None)[:2]] * players
    return setup


def describe(setup: Setup) -> dict[str, Any]:
    """Return a setup as JSON, for probes/inputs.py."""
    card = setup.card
    return {
        "game": setup.game,
        "settings": {setting.name: setup[setting.name] for setting in setup.settings},
        "squads": [
            [[one.name, one.hp, one.attack, one.defence, list(one.dial)] for one in squad]
            for squad in setup.squads
        ],
        "card": card
        and {
            "spaces": list(zip(card.names, card.labels, card.sides, card.x, card.y, strict=True)),
            "links": [list(links) for links in card.links],
            "marks": [list(marks) for marks in card.marks],
            "starts": card.starts,
        },
    }


def fly(setup: Setup, pilot: str, seed: int, rounds: int = LONG_ROUNDS) -> Match:
    """Play one kind of pilot in every seat, until the match or its last round ends."""
    match, decide = Match(setup), load_pilot(setup.game, pilot)
    dice, chance = seeded(seed, DICE_STREAM), seeded(seed, PILOT_STREAM)
    while not match.state.over and match.state.round <= rounds:
        due = match.state.dice_due()
        match.play(match.deal(dice) if due else ask(decide, match.state, chance)[0])
    return match


def actions(match: Match) -> list[tuple[int, ...]]:
    return [match.log[index] for index in range(len(match.log))]


def long_match() -> Match:
    """Play thirty rounds of tracked Jets, with many shots, that four fighters all survive."""
    setup = make_setup("jets")
    sturdy = Fighter("Sturdy", 15, 2, 3, load_roster(None)[0].dial)
    setup.squads = [[sturdy, sturdy]] * 2
    return max(islice(_survived(setup), 3), key=shots)


def _survived(setup: Setup) -> Iterator[Match]:
    for seed in count(1):
        match = fly(setup, "rookie", seed)
        if _all_flying(match.state):
            yield match


def _all_flying(state: Game) -> bool:
    return all(piece["flying"] for piece in state.summary()["pieces"].values())


def shots(match: Match) -> int:
    return sum(action[0] == FIRE for action in actions(match))


def saved(match: Match, length: int) -> bytes:
    """Return the store after the match's first `length` actions."""
    flash = Flash()
    saver, game = open_saver(flash), match.setup.game
    begin(saver, match.setup)
    for verb, *arguments in actions(match)[:length]:
        if not saver.store.note(game, verb, pack(arguments)):
            raise OverflowError(f"{length} actions do not fit in the store")
    saver.store.note(game, SEEN)
    return flash.image
