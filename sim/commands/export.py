"""`tallyho export`: the saved match as a record."""

import argparse
from itertools import chain
from pathlib import Path

from engine import GAMES, Refused
from engine.card import CARDS, OWN
from engine.match import Match
from engine.record.writer import write_record
from engine.setup import Setup
from saves.journal import DAMAGED
from saves.matches import read_match
from saves.setups import fingerprint
from saves.store import Store
from sim.errors import BadInput
from sim.handheld.flash import FILE_NAME, Flash
from sim.inputs.files import built_in_card, load_card
from sim.saves.port import open_port
from sim.saves.stores import add_store_options

PATIENCE_SECONDS = 8.0


def configure(parser: argparse.ArgumentParser) -> None:
    add_store_options(parser)
    parser.add_argument("--game", choices=GAMES, help="whose match; the last played if not given")
    parser.add_argument("--card", type=Path, metavar="FILE", help="the card that it was played on")


def run(args: argparse.Namespace) -> None:
    if args.port:
        with open_port(args.port, PATIENCE_SECONDS) as port:
            flash, cards = Flash(image=port.read_store()), [args.card]
    elif not args.state.is_dir():
        cause = "not a folder" if args.state.exists() else "no such folder"
        raise BadInput(f"{args.state}: {cause}, so it holds no match")
    else:
        flash = Flash(args.state / FILE_NAME)
        beside = args.state / "card.txt"
        cards = [args.card or (beside if beside.exists() else None)]
    print(record_of(flash, str(args.port or args.state), [*cards, None], args.game), end="")


def record_of(flash: Flash, source: str, cards: list[Path | None], game: str | None = None) -> str:
    """A game's match, or the last played. A tracked duel or solo needs its card among `cards`."""
    store = Store(flash)
    slot = store.slot(game) if game else store.latest()
    if slot is None:
        found = f"holds {store.trouble} data, and no" if store.trouble else "holds no"
        wanted = f"{game} match" if game else "match"
        others = ", ".join(GAMES[other.game] for other in store.slots)
        raise BadInput(
            f"{source}: the store {found} {wanted} that can be read"
            + (others and f"; it has: {others}")
        )
    try:
        setup, card_wanted, log = read_match(store, slot)
    except Refused as refusal:
        raise BadInput(f"{source}: the match cannot be read: {refusal}") from refusal
    if card_wanted:
        _find_card(setup, card_wanted, cards, source)
    match, notes = Match(setup, log), ""
    try:
        match.catch_up()
    except Refused as refusal:
        notes += f"# It stops at an action that cannot be played: {refusal}.\n"
    if store.trouble == DAMAGED:
        notes += "# The save is damaged; this is all that came before the damage.\n"
    return write_record(match) + notes


def _find_card(setup: Setup, wanted: int, paths: list[Path | None], source: str) -> None:
    """Give the setup its card, and the name of any of ours that a bare `replay` would not use."""
    own = ((OWN, load_card(path)) for path in paths)
    ours = ((name, built_in_card(name)) for name in CARDS[2:])
    for name, card in chain(ours, own):
        if fingerprint(card) == wanted:
            setup.card = card
            if name != OWN:
                setup["card"] = name
            return
    raise BadInput(f"{source}: the match was played on another card; name it with --card")
