"""The players' files, for the commands: the device's own readers, with the desktop's errors."""

import argparse
import codecs
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from engine.card import Card
from engine.jets.fighters import Fighter
from readers.card import read_card
from readers.roster import read_roster
from readers.text import BadFile
from sim.errors import BadInput

BUILT_IN = Path(__file__).resolve().parent.parent / "lib" / "data"
MAX_TEXT_BYTES = 64 * 1024 * 1024

_Loaded = TypeVar("_Loaded")
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fighters", type=Path, metavar="FILE", help="your own roster (.csv)")
    parser.add_argument("--card", type=Path, metavar="FILE", help="your own Beagle and Baron card")


def warn_of_unused_files(args: argparse.Namespace) -> None:
    if args.fighters and args.game != "jets":
        print(f"tallyho: --fighters is unused: {args.game} has no roster", file=sys.stderr)
    if args.card and args.game not in ("baron", "solo"):
        print(f"tallyho: --card is unused: {args.game} has no card", file=sys.stderr)


def load_roster(path: Path | None) -> list[Fighter]:
    """The roster in this file, or the built-in one."""
    return _load(read_roster, path or BUILT_IN / "fighters.csv")


def load_card(path: Path | None) -> Card:
    """The card in this file, or the built-in one."""
    return _load(read_card, path or BUILT_IN / "card.txt")


def read_text(path: Path | str) -> str:
    """A text file in any ordinary encoding, with newlines for its line ends."""
    raw = _load(_read_bytes, path)
    try:
        text = raw.decode(_wide_encoding(raw) or "utf-8-sig")
    except UnicodeError:
        text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput(f"{path}: not a text file: save it as plain text, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _read_bytes(path: str) -> bytes:
    with open(path, "rb") as file:
        raw = file.read(MAX_TEXT_BYTES + 1)
    if len(raw) > MAX_TEXT_BYTES:
        raise BadFile(path, 0, f"too big: the limit is {MAX_TEXT_BYTES >> 20} MB")
    return raw


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return encoding
    if b"\0" in raw[:2]:  # UTF-16 without its mark
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    return None


def _load(read: Callable[[str], _Loaded], path: Path | str) -> _Loaded:
    try:
        return read(str(path))
    except BadFile as error:
        raise BadInput(str(error)) from error
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
