"""fighters.csv, as a spreadsheet or a text editor saves it."""

from __future__ import annotations

from engine import Refused
from engine.jets.fighters import STAT_LIMITS, Fighter
from engine.jets.spelling import read_maneuvers
from readers.cells import MAX_CELL, read_cells
from readers.text import BadFile, lower, quote, read_number, read_pieces

MAX_FIGHTERS, MAX_NAME = 32, 64
_COLUMNS = ("name", "hp", "atk", "def", "dial")
_ALIASES = {"hull": "hp", "attack": "atk", "defense": "def", "defence": "def"}
_LEAST_HEADINGS = 3  # a row with fewer of our columns is a title


def read_roster(path: str) -> list[Fighter]:
    """Every fighter in the file, or BadFile."""
    fighters: list[Fighter] = []
    names: list[str] = []
    header: list[str] = []
    line = 0
    with open(path, "rb") as file:
        pieces = read_pieces(file, path)
        try:
            for line, text in pieces:  # noqa: B007 - the handler reads `line`
                if not header:
                    separator = _guess_separator(text)
                    header = _read_header(read_cells(text, pieces, separator))
                    continue
                fighter = _read_fighter(read_cells(text, pieces, separator), header)
                if not fighter:
                    continue
                if lower(fighter.name) in names:
                    raise Refused(f"the name {quote(fighter.name)} is used twice")
                if len(fighters) == MAX_FIGHTERS:
                    raise Refused(f"more than {MAX_FIGHTERS} fighters")
                fighters.append(fighter)
                names.append(lower(fighter.name))
        except Refused as error:
            raise BadFile(path, line, str(error))
    if not header:
        raise BadFile(path, 1, f"no header row with the columns {', '.join(_COLUMNS)}")
    if not fighters:
        raise BadFile(path, 0, "no fighters under the header")
    return fighters


def _heading(cell: str) -> str:
    word = cell.strip(' \t\n"#:.').lower()
    return _ALIASES.get(word, word)


def _guess_separator(text: str) -> str:
    """The one that uncovers most of our columns."""
    return max(
        ",;\t", key=lambda mark: sum([_heading(cell) in _COLUMNS for cell in text.split(mark)])
    )


def _read_header(cells: list[str]) -> list[str]:
    """Each column's heading, or nothing if this row is not the header."""
    header = [_heading(cell) for cell in cells]
    if sum([column in header for column in _COLUMNS]) < _LEAST_HEADINGS:
        return []
    for column in _COLUMNS:
        if column not in header:
            raise Refused(f"the column {column} is missing")
        if header.count(column) > 1:
            raise Refused(f"the column {column} comes twice")
    return header


def _read_fighter(cells: list[str], header: list[str]) -> Fighter | None:
    """None for an empty row, a comment, or the header again."""
    cells += [""] * (len(header) - len(cells))
    values = [cells[header.index(column)] for column in _COLUMNS]
    name = values[0]
    is_comment = cells[0][:1] == "#" and not any(value[:1].isdigit() for value in values)
    if not any(values) or is_comment or _heading(values[1]) == "hp":
        return None
    if not name:
        raise Refused("the name is missing")
    if len(name) > MAX_NAME:
        raise Refused(f"a name has at most {MAX_NAME} characters")
    if min(name) < " ":
        raise Refused(f"the name {quote(name)} holds a control character")
    if "" in values:
        raise Refused(f"{quote(name)} has no {_COLUMNS[values.index('')]}")
    hp, attack, defence = [read_number(values[at + 1], *STAT_LIMITS[at]) for at in range(3)]
    return Fighter(name, hp, attack, defence, _read_dial(cells, header))


def _read_dial(cells: list[str], header: list[str]) -> list[int]:
    """Commas typed without quotes spill a dial into the next cells: it is never cut short."""
    column = header.index("dial")
    dial = _maneuvers(cells[column])
    for at in range(column + 1, len(cells)):
        if at < len(header) and header[at]:
            if any(cells[len(header) :]) and _starts_as_maneuver(cells[at]):
                raise Refused("more cells than columns: put the dial in quotes")
            break
        if _starts_as_maneuver(cells[at]):
            dial += _maneuvers(cells[at])
    return dial


def _starts_as_maneuver(cell: str) -> bool:
    return cell[:1].upper() in ("F", "L", "R") and cell[1:].lstrip(" -")[:1].isdigit()


def _maneuvers(cell: str) -> list[int]:
    if len(cell) == MAX_CELL:
        raise Refused("the dial is too long")
    for mark in ",;/|":
        cell = cell.replace(mark, " ")
    return read_maneuvers(cell.split())
