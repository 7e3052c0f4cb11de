"""The built-in cards. They need no checks, so they are read without readers/card.py's heap."""

from __future__ import annotations

import gc

import data
from engine.card import CARDS, LABELS, MARKS, SIDES, Card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def file_of(name: str) -> str:
    """Return a built-in card's path. The first card stands in for the players' own."""
    return data.path("card.txt" if name in CARDS[:2] else f"card-{name}.txt")


def our_card(name: str) -> Card:
    """Return the built-in card of this name."""
    try:
        with open(file_of(name), "rb") as file:
            card = _read_plainly(file)
    except (ValueError, IndexError):  # someone has edited it
        from readers.card import read_card

        return read_card(file_of(name))
    repack(card)
    return card


def _read_plainly(file: BinaryIO) -> Card:
    card, side = Card(), 0
    for line in file:
        verb, *words = line.decode().split() or ["#"]
        if verb == "side":
            side = SIDES.index(words[0])
        elif verb == "space":
            card.add_space(words[0], LABELS.index(words[1]), side, int(words[2]), int(words[3]))
        elif verb == "path":
            mark = MARKS.index("".join(words[2:]))
            card.add_path(card.names.index(words[0]), card.names.index(words[1]), mark)
        elif verb == "start":
            card.starts += [card.names.index(name) for name in words]
        elif verb != "#":
            raise ValueError(verb)
    return card


def repack(card: Card) -> None:
    """Make the card's small parts again, side by side, to leave the game a heap in one piece."""
    names, links, marks = " ".join(card.names), b"\xff".join(card.links), b"\xff".join(card.marks)
    card.names, card.links, card.marks = [], [], []
    if hasattr(gc, "mem_free"):  # a board
        gc.collect()
    card.names, card.links, card.marks = names.split(), links.split(b"\xff"), marks.split(b"\xff")
