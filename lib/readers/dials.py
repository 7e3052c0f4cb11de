"""A fighter's dial, from however many cells of its row. It is never cut short in silence."""

from __future__ import annotations

from engine import Refused
from engine.jets.record.spelling import read_maneuvers
from readers.cells import MAX_CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from readers.columns import Columns


def read_dial(cells: list[str], columns: Columns) -> tuple[list[int], list[tuple[int, str]]]:
    """Return a row's maneuvers, and the (column, text) of each note found among them."""
    dial: list[int] = []
    passed_over = []
    in_dial = in_comment = False  # commas typed without quotes spill either into the next cells
    for at, cell in enumerate(cells):
        is_headed = at < len(columns.headings) and bool(columns.headings[at])
        if at in columns.dials:
            maneuvers, mark, comment = cell.partition("#")
            dial += maneuvers_in(maneuvers)
            in_dial, cell = True, mark + comment
        elif at in columns.grid:
            from readers.dial_grids import read_grid_cell

            ticked = read_grid_cell(columns.headings[at], cell, strict=not columns.dials)
            dial += ticked or []
            in_dial, cell = True, cell if ticked is None else ""
        elif is_headed or at in columns.places:
            if in_dial and starts_as_maneuver(cell) and _has_spilt(cells, at, columns, dial):
                raise Refused("the dial runs into the next column: put the dial in quotes")
            in_dial, cell = False, ""
        elif in_dial and not in_comment and _continues_dial(cells, at, columns):
            maneuvers, mark, comment = cell.partition("#")
            dial += maneuvers_in(maneuvers)
            cell = mark + comment
        if cell:
            passed_over.append((at, cell))
            in_comment = in_comment or cell[0] == "#"
    return dial, passed_over


def _continues_dial(cells: list[str], at: int, columns: Columns) -> bool:
    """Return whether a cell with no heading is more of the dial, and not a note."""
    cell = cells[at]
    is_code = len(cell) < 7 and cell[:1].isupper() and cell[1:2].isdigit()
    neighbours = cells[at - (at - 1 not in columns.dials) : at + 2] if is_code else [cell]
    return any(map(starts_as_maneuver, neighbours))


def _has_spilt(cells: list[str], at: int, columns: Columns, dial: list[int]) -> bool:
    """Return whether commas typed in a dial have pushed part of it under the next heading."""
    if any(cells[len(columns.headings) :]):
        return True
    is_typed = columns.separator == "," and len(dial) == 1 and at not in columns.places
    return is_typed and is_dial(cells[at]) and maneuvers_in(cells[at]) != dial


def starts_as_maneuver(cell: str) -> bool:
    if cell[:1] in ("U", "u"):  # but a note may be about the U2
        return is_dial(cell)
    return cell[:1].upper() in ("F", "L", "R") and cell[1:].lstrip(" -")[:1].isdigit()


def is_dial(cell: str) -> bool:
    try:
        return bool(maneuvers_in(cell))
    except Refused:
        return False


def maneuvers_in(cell: str) -> list[int]:
    if len(cell) == MAX_CELL:
        raise Refused("the dial is too long")
    for mark in ",;/|":
        cell = cell.replace(mark, " ")
    return read_maneuvers(cell.split())
