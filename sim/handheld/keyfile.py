"""Key files: the words of `tallyho run --keys`."""

import sys
from pathlib import Path

from sim.errors import BadInput
from sim.files import read_text
from sim.handheld.machine import KEY_WORDS


def read_keys(path: Path | str) -> list[str]:
    """The words in a file, or on standard input for "-"."""
    if str(path) == "-":
        text, name = sys.stdin.buffer.read().decode("utf-8-sig", "replace"), "standard input"
    else:
        text, name = read_text(path), str(path)
    words = []
    for number, line in enumerate(text.splitlines(), 1):
        for word in line.partition("#")[0].lower().split():
            if word not in KEY_WORDS:
                raise BadInput(
                    f"{name}: line {number}: unknown key {word[:40]!r}; the keys are "
                    "up down left right a b, hold-a and so on, and power"
                )
            words.append(word)
    return words
