"""`tallyho export`: the saved match as a record."""

import argparse
import errno
import os
import re
import time
from pathlib import Path

import serial

from boards.flash_file import SECTOR
from engine import GAMES, Refused
from engine.match import Match
from saves.dump import BEGIN, END
from saves.journal import DAMAGED
from saves.matches import read_match
from saves.setups import fingerprint
from saves.store import Store
from sim.errors import BadInput
from sim.files import load_card
from sim.handheld.flash import DEFAULT_STATE, FILE_NAME, Flash
from sim.records import write_record

PATIENCE_SECONDS = 8.0


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--state", type=Path, default=DEFAULT_STATE, metavar="DIR", help="the simulator's state"
    )
    source.add_argument("--port", help="a board's USB serial port, such as /dev/ttyACM0 or COM3")
    parser.add_argument("--game", choices=GAMES, help="whose match; the last played if not given")
    parser.add_argument("--card", type=Path, metavar="FILE", help="the card that it was played on")


def run(args: argparse.Namespace) -> None:
    if args.port:
        flash, cards = Flash(image=_ask_board(args.port)), [args.card]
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
        fitting = [card for card in map(load_card, cards) if fingerprint(card) == card_wanted]
        if not fitting:
            raise BadInput(f"{source}: the match was played on another card; name it with --card")
        setup.card = fitting[0]
    match, notes = Match(setup, log), ""
    try:
        match.catch_up()
    except Refused as refusal:
        notes += f"# It stops at an action that cannot be played: {refusal}.\n"
    if store.trouble == DAMAGED:
        notes += "# The save is damaged; this is all that came before the damage.\n"
    return write_record(match) + notes


def _ask_board(port: str) -> bytes:
    heard = b""
    try:
        with serial.Serial(port, 115200, timeout=0.2, write_timeout=PATIENCE_SECONDS) as line:
            line.write(b"\rexport\r")
            deadline = time.monotonic() + PATIENCE_SECONDS
            while END.encode() not in heard and time.monotonic() < deadline:
                heard += line.read(4096)
    except (serial.SerialException, ValueError) as error:
        raise BadInput(f"{port}: {_cause(error)}") from error
    return parse_dump(heard.decode("ascii", "replace"), port)


def _cause(error: Exception) -> str:
    """pyserial quotes the system's error, in one of three ways, inside a message of its own."""
    quoted = re.search(r"(?:\[Errno |Error\(|: \()(\d+)", str(error))
    if not quoted:
        return str(error)
    number = int(quoted[1])
    return "not a serial port" if number == errno.ENOTTY else os.strerror(number)


def parse_dump(text: str, port: str) -> bytes:
    before, found, _ = text.rpartition(END)
    if not found:
        raise BadInput(f"{port}: no answer; is Tallyho running, with no other program on the port?")
    try:
        image = bytes.fromhex(before.rpartition(BEGIN)[2])
    except ValueError:
        image = b""
    if len(image) != SECTOR:
        raise BadInput(f"{port}: the board's answer was garbled; try again")
    return image
