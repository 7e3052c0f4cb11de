"""Dials drawn as a grid: a column of ticks for each maneuver, or of speeds for each turn."""

from __future__ import annotations

from engine import Refused
from readers.dials import maneuvers_in, starts_as_maneuver
from readers.headings import maneuver_in
from readers.words import quote

_YES = ("x", "y", "yes", "true", "1", "1.0", "1,0", "*", "+", "×", "✓", "✔", "☑", "✅", "•", "●")
_NO = ("", "n", "no", "false", "0", "0.0", "0,0", "-", "–", "—", ".", "☐", "none")


def read_grid_cell(heading: str, cell: str, strict: bool) -> list[int] | None:
    """Return the maneuvers that a cell gives under this heading.

    If the cell makes no sense, raise Refused when `strict`, and otherwise return None.
    """
    maneuver, mark = maneuver_in(heading), cell.lower().rstrip("\ufe0f")
    if mark in _NO:
        return []
    if starts_as_maneuver(cell):
        return maneuvers_in(cell)
    is_turn = maneuver == "F" or len(maneuver) == 3
    if is_turn and not mark.strip("0123456789 ,;/-–") and (strict or maneuver != "F"):
        return maneuvers_in(" ".join([f"{maneuver} {speed}" for speed in _speeds(mark)]))
    if maneuver and not is_turn and mark in _YES:
        return maneuvers_in(maneuver)
    if strict:
        wanted = "speeds, 1 to 3" if is_turn else "x or nothing" if maneuver else "whole maneuvers"
        raise Refused(f"under {quote(heading)} write {wanted}, not {quote(cell)}")
    return None


def _speeds(text: str) -> list[str]:
    text = text.replace("–", "-").replace(" -", "-").replace("- ", "-").replace("1-3", "1 2 3")
    for mark in ",;/-":
        text = text.replace(mark, " ")
    return text.split()
