"""Rows of a roster that are neither a header nor a whole fighter.

A label, a note or a total is left out. A fighter with a mistake in it must be refused instead.
"""

from __future__ import annotations

from readers.columns import SUMS
from readers.dials import is_dial, starts_as_maneuver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from readers.columns import Columns


def is_meant_as_fighter(cells: list[str], columns: Columns) -> bool:
    """Return whether a row looks more like a fighter with a mistake than like a note."""
    name, *stats = columns.values(cells)
    dials = [cells[at] for at in columns.dials + columns.grid if at < len(cells) and cells[at]]
    filled = [cell for cell in cells if cell]
    if not (name or dials or any(stats)):  # beside the table, unless a whole row has slipped
        return len(filled) > 4 and spells_a_fighter(filled)
    if not dials and name.lower().rstrip(":") in SUMS:
        return False
    if any(map(_is_stat, stats)) or any(map(is_dial, dials + filled[-1:])):
        return True
    if spells_a_fighter(filled) or "nnn" in _shape(name):
        return True
    # Short entries in most columns, such as `three` or `?`, are not a sentence with commas.
    entries = [cell for cell in stats if cell and cell.count(" ") < 2 and cell[0] not in "(["]
    is_named = bool(name.strip("-=_*~ ")) and ":" not in name and name.count(" ") < 4
    has_dial = any(map(starts_as_maneuver, dials))
    return is_named and (has_dial or len(entries) + bool(dials) >= 3)


def spells_a_fighter(filled: list[str]) -> bool:
    """Return whether the cells hold stats and a dial, whatever separates them."""
    shape = _shape(" ".join(filled))
    kinds = "".join(["n" if cell.isdigit() else "x" if cell in "xX" else "w" for cell in filled])
    is_ticked = "wnnnx" in kinds
    return "nnm" in shape or ("nnn" in shape and "m" in shape) or is_ticked


def why_not_whole(columns: Columns) -> str:
    mark = {",": "commas", ";": "semicolons", "\t": "tabs"}[columns.separator]
    return f"not a whole fighter: give name, stats and dial, parted by {mark}"


def _is_stat(cell: str) -> bool:
    """Return whether it is a number, even a mistyped one, and not a year, a date or a range."""
    whole = cell.replace(",", ".").partition(".")[0].lstrip("+-")
    is_small = len(whole) < 4 and "-" not in whole and cell.count(".") < 2
    return is_small and any(char.isdigit() for char in whole)


def _shape(text: str) -> str:
    """Return a letter for each word: n for a small number, m for a maneuver, w for any other."""
    for mark in ',;|:"':
        text = text.replace(mark, " ")
    return "".join(
        [
            "n" if word.isdigit() and len(word) < 3 else "m" if starts_as_maneuver(word) else "w"
            for word in text.split()
        ]
    )
