"""One row of a CSV file, split into cells."""

from __future__ import annotations

from engine import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# What lies beyond these is dropped, so that long notes cost no heap.
MAX_COLUMNS, MAX_CELL = 100, 300


def read_cells(text: str, more: Iterator[tuple[int, str]], separator: str) -> list[str]:
    """The row that starts with `text` and goes on in `more`, with its white space tidied."""
    cells: list[str] = []
    cell = ""
    quoted = just_closed = False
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
            just_closed = just_closed and not run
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
            raise Refused("a quote is never closed")


def _keep(cells: list[str], cell: str) -> None:
    if len(cells) < MAX_COLUMNS:
        cells.append(cell if len(cell) == MAX_CELL else " ".join(cell.split()))
