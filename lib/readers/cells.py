"""One row of a CSV file, split into cells."""

from __future__ import annotations

from engine import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# So that long notes cost no heap, a cell is cut short, and the last stands for all beyond it.
MAX_COLUMNS, MAX_CELL = 100, 300
_UNCLOSED = "a quote is never closed"


def read_cells(text: str, more: Iterator[tuple[int, str]], separator: str) -> list[str]:
    """Return the cells of the row that starts with `text` and goes on in `more`, spaces tidied."""
    if '"' not in text and text.endswith("\n") and len(text) < MAX_COLUMNS:
        return [" ".join(cell.split()) for cell in text.split(separator)]
    cells: list[str] = []
    cell = ""
    quoted = just_closed = spans_lines = False
    while True:
        for index, run in enumerate(text.split('"')):
            if index:  # a quote stood before this run
                if quoted:
                    quoted, just_closed = False, True
                elif just_closed:  # a doubled quote stands for one
                    cell += '"'
                    quoted, just_closed = True, False
                elif cell.strip():  # as in 5" guns
                    cell += '"'
                else:
                    quoted = True
            if just_closed and run:
                # It was the next quotation's opening, and the rows between would be lost.
                if spans_lines and run.partition(separator)[0].strip():
                    raise Refused(_UNCLOSED)
                just_closed = spans_lines = False
            spans_lines = spans_lines or (quoted and "\n" in run)
            for count, part in enumerate([run] if quoted else run.split(separator)):
                if count:
                    _keep(cells, cell)
                    cell = ""
                cell = (cell + part).lstrip()[:MAX_CELL]
        if not quoted and text.endswith("\n"):
            _keep(cells, cell)
            return cells
        try:
            text = next(more)[1]
        except StopIteration:
            raise Refused(_UNCLOSED)


def _keep(cells: list[str], cell: str) -> None:
    if len(cells) < MAX_COLUMNS or (len(cells) == MAX_COLUMNS and cell):
        cells.append(cell if len(cell) == MAX_CELL else " ".join(cell.split()))
