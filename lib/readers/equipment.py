"""A roster's columns for Advanced Jets. An unknown entry is left out, never refused."""

from __future__ import annotations

from engine import Refused
from engine.jets.arms import ABILITIES, WEAPONS
from readers.roster import MOST_POINTS
from readers.words import read_number

_NOTHING = ("", "-", "–", "—", "none", "no", "n/a", "0")


def read_equipment(column: str, cell: str) -> int | None:
    """Return a weapon, an ability or points: 0 for an empty cell, and None for an unknown one."""
    word = cell.lower().replace("armored", "armoured")
    if word in _NOTHING:
        return 0
    if column == "points":
        try:
            return read_number(cell, column, 0, MOST_POINTS)
        except Refused:
            return None
    names = [row.name for row in WEAPONS] if column == "weapon" else [row.name for row in ABILITIES]
    singular = [name.rstrip("s") for name in names]
    return singular.index(word.rstrip("s")) if word.rstrip("s") in singular else None
