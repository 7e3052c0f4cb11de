"""Dials drawn as a grid: a column of ticks for each maneuver, or of speeds for each turn."""

from __future__ import annotations

from engine import Refused
from readers.dials import maneuvers_in, starts_as_maneuver
from readers.headings import maneuver_in
from readers.words import quote

_YES = ("x", "y", "yes", "true", "1", "1.0", "1,0", "*", "+", "×", "✓", "✔", "☑", "✅", "•", "●")
_NO = ("", "n", "no", "false", "0", "0.0", "0,0", "-", "–", "—", ".", "☐", "none")


def read_topic(heading: str, cell: str, strict: bool) -> list[int] | None:
    """The maneuvers that a cell gives under this heading.

    If it makes no sense, it is refused when `strict`; or else the column is someone's own: None.
    """
    topic, mark = maneuver_in(heading), cell.lower().rstrip("\ufe0f")
    if mark in _NO:
        return []
    if starts_as_maneuver(cell):
        return maneuvers_in(cell)
    is_turn = topic == "F" or len(topic) == 3
    if is_turn and not mark.strip("0123456789 ,;/-–") and (strict or topic != "F"):
        return maneuvers_in(" ".join([f"{topic} {speed}" for speed in _speeds(mark)]))
    if topic and not is_turn and mark in _YES:
        return maneuvers_in(topic)
    if strict:
        wanted = "speeds, 1 to 3" if is_turn else "x or nothing" if topic else "whole maneuvers"
        raise Refused(f"under {quote(heading)} write {wanted}, not {quote(cell)}")
    return None


def _speeds(text: str) -> list[str]:
    text = text.replace("–", "-").replace(" -", "-").replace("- ", "-").replace("1-3", "1 2 3")
    for mark in ",;/-":
        text = text.replace(mark, " ")
    return text.split()
