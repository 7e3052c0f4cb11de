"""The players' files, for the commands: the device's own readers, with the desktop's errors."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.card import CARDS, OWN, Card
from engine.jets.fighters import Fighter
from readers.card import read_card
from readers.our_cards import file_of
from readers.roster import read_roster
from readers.text import BadFile
from sim.entry import ROOT
from sim.errors import BadInput
from sim.inputs.decoding import decode_blocks

BUILT_IN = ROOT / "lib" / "data"
MAX_TEXT_BYTES = 64 * 1024 * 1024
STANDARD_INPUT = "standard input"
_LONGEST_LINE = 4096


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fighters", type=Path, metavar="FILE", help="your own roster (.csv)")
    add_card_option(parser)


def add_card_option(parser: argparse.ArgumentParser) -> None:
    built_ins = ", ".join(CARDS[1:])
    meaning = f"your own Beagle and Baron card, or one of ours: {built_ins}"
    parser.add_argument("--card", type=_card_path, metavar="FILE", help=meaning)


def _card_path(word: str) -> Path:
    """Return the file of this name if there is one, or else a built-in card of this name."""
    is_name = word.lower() in CARDS[1:] and not Path(word).is_file()
    return Path(file_of(word.lower()) if is_name else word)


def warn_of_unused_files(args: argparse.Namespace) -> None:
    if args.fighters and args.game != "jets":
        print(f"tallyho: --fighters is unused: {args.game} has no roster", file=sys.stderr)
    if args.card and args.game not in ("baron", "solo"):
        print(f"tallyho: --card is unused: {args.game} has no card", file=sys.stderr)


def warn_of_unknown_arms(fighters: Iterable[Fighter], roster: Path | None) -> None:
    """Say which of these fighters lack a weapon or an ability that their roster misspelt."""
    for note in dict.fromkeys(fighter.left_out for fighter in fighters if fighter.left_out):
        print(f"tallyho: {roster or 'fighters.csv'}: {note}", file=sys.stderr)


def load_roster(path: Path | None, left_out: list[tuple[int, str]] | None = None) -> list[Fighter]:
    """Read the roster in this file, or the built-in one. See `read_roster` for `left_out`."""
    path = path or BUILT_IN / "fighters.csv"
    with _as_bad_input(path):
        return read_roster(str(path), left_out)


def load_card(path: Path | None) -> Card:
    """Read the card in this file, or the built-in one."""
    path = path or BUILT_IN / "card.txt"
    with _as_bad_input(path):
        return read_card(str(path))


def built_in_card(name: str) -> Card:
    return load_card(Path(file_of(name)))


def card_name(path: Path | None) -> str:
    """Return what a setup calls the card that `load_card` reads from this path."""
    names = {Path(file_of(name)).resolve(): name for name in CARDS[1:]}
    return names.get(path.resolve(), OWN) if path else CARDS[1]


def read_text(path: Path | str, limit: int = MAX_TEXT_BYTES) -> str:
    """Read a whole text file of up to `limit` bytes. For a large one, use `read_lines`."""
    return "".join(read_blocks(path, limit)).rstrip("\x1a")


def read_lines(path: Path | str) -> Iterator[str]:
    """Yield a record's lines, each cut off well past the longest statement."""
    held = ""
    for block in read_blocks(path):
        *lines, held = (held + block).split("\n")
        yield from (line[:_LONGEST_LINE] for line in lines)
        held = held[:_LONGEST_LINE]
    if held.rstrip("\x1a"):
        yield held


def read_blocks(path: Path | str, limit: int = MAX_TEXT_BYTES) -> Iterator[str]:
    """Yield a text file a part at a time, with newlines for its line ends."""
    with _as_bad_input(path), open(path, "rb") as file:
        yield from decode_blocks(file, str(path), limit, os.fstat(file.fileno()).st_size)


def decoded(content: bytes, path: Path) -> str:
    """Return the text of a file that has been read already."""
    with _as_bad_input(path):
        return "".join(decode_blocks(io.BytesIO(content), str(path), MAX_TEXT_BYTES))


def read_standard_input() -> Iterator[str]:
    """Yield standard input a part at a time, as `read_blocks` does a file."""
    if sys.stdin is None:
        raise BadInput(f"{STANDARD_INPUT}: it is closed")
    with _as_bad_input(STANDARD_INPUT):
        yield from decode_blocks(sys.stdin.buffer, STANDARD_INPUT, MAX_TEXT_BYTES)


@contextmanager
def _as_bad_input(path: Path | str) -> Iterator[None]:
    try:
        yield
    except BadFile as error:
        raise BadInput(str(error)) from error
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
