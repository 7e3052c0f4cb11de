"""Lists to choose from, and messages to read."""

# build: public

from __future__ import annotations

from ui.canvas import BODY, FOOT, HEIGHT, LINE, WIDTH
from ui.font import wrap
from ui.icons import KEY_A, KEY_B, POINTER
from ui.keys import BACK, DOWN, LEFT, STEP, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ui.canvas import Canvas
    from ui.keys import Flow

    Row = str | tuple[str, str]  # a label, perhaps with a value at the right


_PAGE_LINES = 5


class Menu:
    """Rows with a pointer, a page at a time. Moving the pointer redraws nothing else."""

    def __init__(
        self,
        canvas: Canvas,
        rows: Sequence[Row],
        cursor: int = 0,
        x: int = 0,
        y: int = BODY,
        bottom: int = FOOT,
    ) -> None:
        self.canvas, self.rows, self.cursor = canvas, rows, cursor
        self._x, self._y = x, y
        self._lines = (bottom - y + 1) // LINE
        self.draw()

    def draw(self) -> None:
        canvas, lines, count = self.canvas, self._lines, len(self.rows)
        first, height = self.cursor // lines * lines, lines * LINE - 1
        canvas.wipe(self._x, self._y, WIDTH - self._x, height)
        for index in range(first, min(count, first + lines)):
            self._write(index)
        if count > lines:
            pages = (count + lines - 1) // lines
            canvas.fill(WIDTH - 1, self._y, 1, height)
            canvas.fill(WIDTH - 3, self._y + first // lines * height // pages, 2, height // pages)
        canvas.text(POINTER, self._x, self._top(self.cursor))

    def redraw_row(self) -> None:
        self.canvas.fill(self._x + 6, self._top(self.cursor), WIDTH - self._x - 9, LINE - 1, 0)
        self._write(self.cursor)

    def move(self, step: int) -> None:
        old, self.cursor = self.cursor, (self.cursor + step) % len(self.rows)
        if old // self._lines != self.cursor // self._lines:
            self.draw()
        else:
            self.canvas.fill(self._x, self._top(old), 4, LINE - 1, 0)
            self.canvas.text(POINTER, self._x, self._top(self.cursor))

    def keys(self) -> Flow[int]:
        """Move the pointer until another key is pressed, and return that key."""
        while True:
            key = yield
            if key not in (UP, DOWN):
                return key
            self.move(STEP[key])

    def pick(self, may_leave: bool = True) -> Flow[int | None]:
        """Return the index chosen with A, or None for B."""
        while True:
            key = yield from self.keys()
            if key == A:
                return self.cursor
            if key in BACK and may_leave:
                return None

    def choice(self) -> Flow[int]:
        """Return the index chosen with A, where there is no going back."""
        while (yield from self.keys()) != A:
            pass
        return self.cursor

    def _top(self, index: int) -> int:
        return self._y + index % self._lines * LINE

    def _write(self, index: int) -> None:
        row, y = self.rows[index], self._top(index)
        if not isinstance(row, str):
            self.canvas.right(row[1], y, WIDTH - 5)
            row = row[0]
        self.canvas.text(row, self._x + 7, y)


def choose(
    canvas: Canvas, title: str, rows: Sequence[Row], cursor: int = 0, ask: str = ""
) -> Flow[int | None]:
    """Offer choices, under a question if there is one. Return the index chosen, or None."""
    canvas.page(title)
    y, bottom = canvas.prose(ask, 0, BODY) if ask else BODY, FOOT
    if y + min(2, len(rows)) * LINE > FOOT:  # the answers matter more than the hints
        bottom = HEIGHT
    else:
        hints(canvas, "Choose")
    return (yield from Menu(canvas, rows, cursor, y=y, bottom=bottom).pick())


def hints(canvas: Canvas, verb: str) -> None:
    """Draw the usual footer: B goes back, and A does this."""
    canvas.footer(KEY_B + " Back", f"{KEY_A} {verb}")


def confirm(canvas: Canvas, title: str, ask: str, no: str, yes: str) -> Flow[bool]:
    """Return whether the player says yes.

    The pointer starts on no, so a stray press does no harm.
    """
    return (yield from choose(canvas, title, (no, yes), ask=ask)) == 1


def message(canvas: Canvas, title: str, text: str, may_leave: bool = True) -> Flow:
    """Show prose, a page at a time. B leaves it, if there is anything to go back to."""
    lines = wrap(text)
    page, pages = 0, (len(lines) + _PAGE_LINES - 1) // _PAGE_LINES
    while page < pages:
        canvas.page(title, f"{page + 1}/{pages}" if pages > 1 else "")
        for row, line in enumerate(lines[page * _PAGE_LINES : (page + 1) * _PAGE_LINES]):
            canvas.text(line, 0, BODY + row * LINE)
        verb = " OK" if page == pages - 1 else " More"
        canvas.footer(f"{KEY_B} Back" * bool(may_leave or page), KEY_A + verb)
        key = yield
        if key in BACK and may_leave:
            return
        if key in (UP, LEFT) + BACK:
            page = max(0, page - 1)
        elif key == A or page < pages - 1:
            page += 1
