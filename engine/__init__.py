"""The rules of every game. Integers only; no hardware, clock, files or screens."""

# build: public

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A game is registered here, by its package's name. Saves hold the index: add at the end.
GAMES = ("jets", "biplanes", "baron", "solo")


class Refused(Exception):
    """The rules do not allow this; the message says why. Nothing was changed."""


def load(name: str) -> Any:
    """Import a module by its dotted name, so that a game costs nothing until it is played."""
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]
