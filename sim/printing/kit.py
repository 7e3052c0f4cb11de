"""A kit's pages: the heading and the ruler on each, and pieces set out in rows between them."""

import io
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sim.printing import fonts
from sim.printing.pen import FAINT, GREY, INK, Pen, Style

PAPERS = {"a4": A4, "letter": LETTER}
WIDTH = 190  # what is drawn on, which fits either paper
RULER = 50
_TOP, _BOTTOM = 22, 21  # kept for the heading and the ruler
_GAP, _TITLE_HEIGHT, _NOTE_HEIGHT, _NOTE_LETTERS = 3, 7, 3.8, 128


@dataclass(frozen=True)
class Piece:
    """Something to cut out. `draw` starts at its lower left corner."""

    width: float
    height: float
    draw: Callable[[Pen], None]


class Kit:
    def __init__(self, title: str, colour: Color, paper: str) -> None:
        fonts.register()
        self.title, self.colour = title, colour
        self.pages = 0
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, PAPERS[paper], initialFontName=fonts.REGULAR, invariant=1)
        self._canvas.setTitle(f"Tallyho: {title}")
        self._canvas.setAuthor("Tallyho")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self.pen = Pen(self._canvas)
        self._paper_width, paper_height = (side / mm for side in PAPERS[paper])
        self.height = paper_height - _TOP - _BOTTOM
        self._room = 0.0  # the height still free on this page

    def new_page(self, subtitle: str) -> None:
        """Start a page for the caller to fill, from (0, 0) to (WIDTH, height), centred across."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self._canvas.scale(mm, mm)
        self._canvas.translate((self._paper_width - WIDTH) / 2, _BOTTOM)
        self._draw_heading(subtitle)
        self._draw_footer()
        self._room = 0

    def add_section(
        self, title: str, note: str, pieces: Sequence[Piece], any_order: bool = False
    ) -> None:
        """Set pieces out under a title, on as many pages as they need.

        In `any_order`, a later row that fits the page comes before one that does not.
        """
        lines = textwrap.wrap(note, _NOTE_LETTERS)
        caption = _TITLE_HEIGHT + _NOTE_HEIGHT * len(lines)
        rows = [(max(piece.height for piece in row), row) for row in _rows(pieces)]
        for number in range(len(rows)):
            room = self._room - (0 if number else caption)
            fitting = [at for at, (height, _) in enumerate(rows) if any_order and height <= room]
            height, row = rows.pop(min(fitting, default=0))
            starts_page = height > room
            if starts_page:
                self.new_page("Pieces to cut out")
                self._room = self.height
            if starts_page or not number:
                self._draw_caption(title, lines)
                self._room -= caption
            x = 0.0
            for piece in row:
                with self.pen.at(x, self._room - piece.height):
                    piece.draw(self.pen)
                x += piece.width + _GAP
            self._room -= height + _GAP
        self._room -= _GAP * bool(pieces)

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _draw_caption(self, title: str, lines: list[str]) -> None:
        self.pen.text(0, self._room - 2, title, 10, self.colour, bold=True, align=0)
        for number, line in enumerate(lines):
            y = self._room - _TITLE_HEIGHT - _NOTE_HEIGHT * number + 0.3
            self.pen.text(0, y, line, 7.5, GREY, align=0, room=WIDTH)

    def _draw_heading(self, subtitle: str) -> None:
        pen, y = self.pen, self.height + 9
        for radius in (1.9, 3.4):  # a gunsight
            pen.circle(4.5, y, radius, Style(self.colour, 0.4))
        pen.line([(0, y), (9, y)], Style(self.colour, 0.3))
        pen.line([(4.5, y - 4.5), (4.5, y + 4.5)], Style(self.colour, 0.3))
        pen.text(12, y, self.title, 18, self.colour, bold=True, align=0)
        pen.text(WIDTH, y, subtitle, 10, GREY, align=1)
        pen.line([(0, y - 6), (WIDTH, y - 6)], FAINT)

    def _draw_footer(self) -> None:
        pen, y = self.pen, -8
        pen.line([(0, y), (RULER, y)], Style(INK, 0.15))
        for mark in range(RULER + 1):
            length = 1.2 if mark % 5 else 2 if mark % 10 else 3
            pen.line([(mark, y), (mark, y + length)], Style(INK, 0.15))
            if mark % 10 == 0:
                pen.text(mark, y - 2, str(mark), 5.5)
        advice = f"This ruler must measure {RULER} mm. If not, print at 100% (actual size)."
        pen.text(RULER + 5, y + 1, advice, 7, GREY, align=0)
        pen.text(WIDTH, y + 1, f"Tallyho · {self.pages}", 7, GREY, align=1)


def _rows(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    row: list[Piece] = []
    for piece in pieces:
        if row and sum(other.width + _GAP for other in row) + piece.width > WIDTH:
            yield row
            row = []
        row.append(piece)
    if row:
        yield row
