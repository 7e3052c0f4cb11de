"""A roster as a spreadsheet or a text editor saves it: which rows are fighters, and which not."""

from __future__ import annotations

from engine import Refused
from engine.jets.fighters import STAT_LIMITS, Fighter
from readers.cells import read_cells
from readers.columns import COLUMNS, EQUIPMENT, Columns, guess_separator
from readers.dials import read_dial
from readers.roster import MAX_FIGHTERS, MAX_NAME
from readers.text import BadFile, lower, read_pieces
from readers.words import quote, read_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from readers.roster import LeftOut

_MAX_COMMENT = 1000  # characters looked at
_MAX_SHOWN = 60


def read_sheet(
    file: BinaryIO, path: str, head: list[bytes], left_out: LeftOut | None
) -> list[Fighter]:
    """Return the fighters, or raise BadFile. `head` is what has been read of the file already."""
    sheet = _Sheet(path, read_pieces(file, path, head), left_out)
    try:
        return sheet.read()
    except Refused as error:
        raise BadFile(path, sheet.line, str(error))


class _Sheet:
    """Reads a roster row by row. When it raises Refused, `line` is the line to blame."""

    def __init__(
        self, path: str, pieces: Iterator[tuple[int, str]], left_out: LeftOut | None
    ) -> None:
        self.line = 0
        self._path, self._pieces, self._left_out = path, pieces, left_out
        self._names: list[str] = []  # in lower case
        self._fighters: list[Fighter] = []
        self._columns: Columns | None = None
        self._has_real_header = False  # until then, a comment can stand in for one
        self._unused_header: tuple[int, str] | None = None  # its line and text, until a fighter
        self._header_fault: BadFile | None = None  # forgiven if a whole header follows
        self._early_fighter = 0  # the line of a fighter above the header

    def read(self) -> list[Fighter]:
        for self.line, text in self._pieces:  # noqa: B020 - sets the line to blame
            if text.strip() or not text.endswith("\n"):
                self._read_row(text)
        if not self._columns:
            raise self._header_fault or BadFile(
                self._path, 1, f"no header row with the columns {', '.join(COLUMNS)}"
            )
        if not self._fighters:
            raise BadFile(self._path, 0, "no fighters under the header")
        self._drop_unused_header()
        return self._fighters

    def _read_row(self, text: str) -> None:
        columns = self._columns
        text, more = self._start_of_row(text)
        separator = columns.separator if columns else guess_separator(text, ",")
        if columns and text.count(separator) < len(COLUMNS) - 1:  # perhaps from another file
            separator = guess_separator(text, separator)
        cells = read_cells(text, more, separator)
        filled = [cell for cell in cells if cell]
        if not filled:
            return
        margin = columns.margin if columns else len(cells)
        if filled[0][0] == "#" and cells.index(filled[0]) <= margin:
            self._read_comment(cells, separator, filled)
        elif columns and separator == columns.separator and columns.is_fighter(cells):
            self._add_fighter(cells, columns)
        elif not self._read_header(cells, separator, filled):
            self._read_odd_row(cells, separator, filled)

    def _start_of_row(self, text: str) -> tuple[str, Iterator[tuple[int, str]]]:
        """Return enough of a row to show its separator, and where the rest of it comes from."""
        start = text.lstrip()
        if start[:1] == "#":  # it ends with its line, whatever quotes it holds
            piece = text
            while not piece.endswith("\n"):
                piece = next(self._pieces)[1]
                text = (text + piece)[:_MAX_COMMENT]
            text = text.rstrip("\n") + "\n"
            return text.replace('"', "") if text.count('"') % 2 else text, iter([(0, '"\n')])
        if start[:1] == '"' and text.count('"') == 1:
            for _, piece in self._pieces:
                text += piece
                if '"' in piece or len(text) > _MAX_COMMENT:
                    break
        return text, self._pieces

    def _read_comment(self, cells: list[str], separator: str, filled: list[str]) -> None:
        if filled[0] == "#" and len(filled) > len(COLUMNS):  # the heading of a column of numbers
            columns = Columns(cells, separator)
            if not columns.fault:
                self._take_header(columns, filled, is_real=True)
                return
        if not self._has_real_header:
            at = cells.index(filled[0])
            uncommented = cells[:]
            uncommented[at] = filled[0].lstrip("# ").rstrip(":").split(":")[-1].strip()
            columns = Columns(uncommented, separator)
            if not columns.fault:
                self._take_header(columns, filled, is_real=False)
                return
            if columns.is_meant_as_header and not self._header_fault:
                self._header_fault = BadFile(self._path, self.line, columns.fault)
        self._leave_out(self.line, "a comment", ", ".join(filled))

    def _read_header(self, cells: list[str], separator: str, filled: list[str]) -> bool:
        columns = Columns(cells, separator, self._columns)
        if not columns.fault:
            self._take_header(columns, filled, is_real=True)
        elif columns.is_meant_as_header:
            self._header_fault, self._columns = BadFile(self._path, self.line, columns.fault), None
        return not columns.fault

    def _take_header(self, columns: Columns, filled: list[str], is_real: bool) -> None:
        if self._early_fighter:
            raise self._header_fault or BadFile(
                self._path, self._early_fighter, f"a fighter above the header of line {self.line}"
            )
        self._drop_unused_header()
        columns.line, self._columns, self._header_fault = self.line, columns, None
        self._unused_header = self.line, ", ".join(filled)
        self._has_real_header = self._has_real_header or is_real

    def _drop_unused_header(self) -> None:
        if self._unused_header:
            line, text = self._unused_header
            self._leave_out(line, "a comment" if text[0] == "#" else "an unused header", text)

    def _read_odd_row(self, cells: list[str], separator: str, filled: list[str]) -> None:
        from readers import odd_rows

        columns = self._columns
        if not columns:
            if odd_rows.spells_a_fighter(filled):
                self._early_fighter = self._early_fighter or self.line
            self._leave_out(self.line, "above a header", ", ".join(filled))
        elif not odd_rows.is_meant_as_fighter(cells, columns):
            self._leave_out(self.line, "not a fighter", ", ".join(filled))
        elif filled == cells[:1] or separator != columns.separator:
            raise Refused(odd_rows.why_not_whole(columns))
        else:
            self._add_fighter(cells, columns)

    def _add_fighter(self, cells: list[str], columns: Columns) -> None:
        name, *stats = columns.values(cells)
        if not name:
            raise Refused("the name is missing")
        if len(name) > MAX_NAME:
            raise Refused(f"a name has at most {MAX_NAME} characters")
        if min(name.encode()) < 32:
            raise Refused(f"the name {quote(name)} holds a control character")
        if "" in stats:
            raise Refused(f"{quote(name)} has no {COLUMNS[1 + stats.index('')]}")
        hp, attack, defence = [read_number(stats[at], *STAT_LIMITS[at]) for at in range(3)]
        dial, passed_over = read_dial(cells, columns)
        if not dial:
            raise Refused(f"{quote(name)} has no dial")
        folded = lower(name)
        if folded in self._names:
            raise Refused(f"the name {quote(name)} is used twice")
        if len(self._fighters) == MAX_FIGHTERS:
            raise Refused(f"more than {MAX_FIGHTERS} fighters")
        unknown: list[str] = []
        equipment = [self._read_equipment(cells, columns, column, unknown) for column in EQUIPMENT]
        self._fighters.append(Fighter(name, hp, attack, defence, dial, *equipment))
        if unknown:
            note = f"line {self.line}: {quote(name)} flies without {' and '.join(unknown)}"
            self._fighters[-1].left_out = note
        self._names.append(folded)
        if self._unused_header:
            self._unused_header = None
            for at in columns.unknown:
                self._leave_out(columns.line, f"column {at + 1}", columns.headings[at])
        for at, text in passed_over:
            self._leave_out(self.line, f"in column {at + 1}", text)

    def _read_equipment(
        self, cells: list[str], columns: Columns, column: str, unknown: list[str]
    ) -> int:
        """Return a cell's value. Add an unknown weapon or ability to `unknown`."""
        at = columns.equipment.get(column, len(cells))
        if at >= len(cells):
            return 0
        from readers.equipment import read_equipment

        value = read_equipment(column, cells[at])
        if value is None:
            what = "not a number of points" if column == "points" else f"an unknown {column}"
            self._leave_out(self.line, what, cells[at])
            if column != "points":
                unknown.append(f"the unknown {column} {quote(cells[at])}")
        return value or 0

    def _leave_out(self, line: int, what: str, text: str) -> None:
        if self._left_out is not None:
            self._left_out.append((line, f"{what}: {quote(text, _MAX_SHOWN)}"))
