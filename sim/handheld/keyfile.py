"""Key files: the words of `tallyho run --keys`."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from sim.errors import BadInput
from sim.handheld.machine import KEY_WORDS
from sim.inputs.files import STANDARD_INPUT, read_blocks, read_standard_input

MAX_KEYS = 5_000_000
_LONGEST_SHOWN = 40
_COMMENT = re.compile("#.*")
# What an editor or a word processor slips in: marks that do not show, and dashes for hyphens.
_PLAIN = str.maketrans(dict.fromkeys("\x1a\ufeff\u200b", " ") | dict.fromkeys("\u2011\u2013", "-"))


def read_keys(path: Path | str) -> list[str]:
    """Return the key words in a file, or on standard input for "-"."""
    if str(path) == "-":
        blocks, name = read_standard_input(), STANDARD_INPUT
    else:
        blocks, name = read_blocks(path), str(path)
    keys: list[str] = []
    lines_before = 0
    for text in _whole_words(blocks):
        words = text.split()
        if not set(words) <= set(KEY_WORDS):
            number, word = next(
                (number, word)
                for number, line in enumerate(text.split("\n"), lines_before + 1)
                for word in line.split()
                if word not in KEY_WORDS
            )
            raise BadInput(
                f"{name}: line {number}: unknown key {word[:_LONGEST_SHOWN]!r}; the keys are "
                "up down left right a b, hold-a and so on, and power"
            )
        keys += map(sys.intern, words)
        if len(keys) > MAX_KEYS:
            raise BadInput(f"{name}: too big: the limit is {MAX_KEYS:,} keys")
        lines_before += text.count("\n")
    return keys


def _whole_words(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the blocks in lower case, without comments, and never ending inside a word."""
    held = ""
    for block in blocks:
        text = _COMMENT.sub("#", held + block).translate(_PLAIN).lower()
        held = text.rsplit(maxsplit=1)[-1] if text[-1:].strip() else ""
        if len(held) > _LONGEST_SHOWN:  # no key, however it goes on
            held = ""
        yield text[: len(text) - len(held)].replace("#", "")
    yield held.replace("#", "")
