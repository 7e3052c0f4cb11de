"""The cards that come with Tallyho."""

from __future__ import annotations

import data
from engine.card import CARDS, Card


def file_of(name: str) -> str:
    """Return a built-in card's path. The first card stands in for the players' own."""
    return data.path("card.txt" if name in CARDS[:2] else f"card-{name}.txt")


def our_card(name: str) -> Card:
    """Return the built-in card of this name."""
    from readers.card import read_card  # the setup screen needs only `file_of`

    return read_card(file_of(name))
