"""The screen, as one bitmap. `show` sends what has changed since the last."""

# build: public

from __future__ import annotations

from bitmaptools import blit, draw_line, fill_region

from boards.panel import HEIGHT, WIDTH, panel_of
from ui.font import ADVANCES, CELL, SHEET, SHEET_WIDTH, width, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from displayio import Group

    from boards.panel import Panel


LINE = 9  # from one line of text to the next
BODY = 11  # the first row below the title bar
FOOT = 56  # the last line of text
_ROW_BYTES = WIDTH // 8
_DARK_ROW, _LIT_ROW = bytes(_ROW_BYTES), b"\xff" * _ROW_BYTES
_BUSY_WIDTH = 24


class Canvas:
    # build: overlay shell.booting
    def __init__(self, display: BusDisplay | Panel) -> None:
        self._panel = panel_of(display)
        self.bitmap = self._panel.bitmap
        self._cleared = True  # since the last `show`
        self._is_unwiped = True  # cleared, and `wipe` has not been called since
        self._is_bare = True  # text falls on blank ground, and needs no paper behind it
        self.holds = ""  # names what a screen has left drawn, so that the next can reuse it
        self.animates = False
        self.is_secret = False  # whether the screen is for one player's eyes
        self._packed = _packed_rows(self._panel)

    def show(self) -> None:
        self._panel.show()
        self._cleared = self._is_unwiped = self._is_bare = False

    def show_title(self) -> None:
        """Answer a key with the new title bar, while the rest of the page is drawn."""
        self._panel.show_top()

    def show_part(self) -> None:
        """Show one change before drawing a distant one, or a coarse panel sends all between."""
        if self._panel.is_coarse and not self._cleared:
            self.show()

    def clear(self) -> None:
        self._cleared = self._is_unwiped = self._is_bare = True
        self.holds = ""
        self.bitmap.fill(0)

    def fill(self, x: int, y: int, wide: int, high: int, ink: int = 1) -> None:
        packed = self._packed
        if wide == WIDTH and packed and x == 0 <= y:  # far quicker than a pixel at a time
            row = _LIT_ROW if ink else _DARK_ROW
            packed[y * _ROW_BYTES : (y + high) * _ROW_BYTES] = row * high
        else:
            fill_region(self.bitmap, x, y, x + wide, y + high, ink)

    def wipe(self, x: int, y: int, wide: int, high: int) -> None:
        """Blank an area for a picture. Skip the first wipe of a fresh page, which is blank."""
        if not self._is_unwiped:
            self.fill(x, y, wide, high, 0)
        self._is_unwiped = False

    def line(self, x: int, y: int, to_x: int, to_y: int) -> None:
        draw_line(self.bitmap, x, y, to_x, to_y, 1)

    def frame(self, x: int, y: int, wide: int, high: int) -> None:
        self.fill(x, y, wide, high)
        self.fill(x + 1, y + 1, wide - 2, high - 2, 0)

    def text(self, text: str, x: int, y: int, ink: int = 1) -> int:
        """Draw one line from its top left corner; return where the next text would start."""
        bitmap, sheet, advances, copy = self.bitmap, SHEET, ADVANCES, blit  # locals are quicker
        top = 0 if ink else CELL
        paper = 1 - bool(ink) if self._is_bare else None  # which then need not be drawn
        bottom = top + CELL
        for code in text.encode():
            advance = advances[code]
            if code != 32:
                left = code * CELL
                right = left + advance - 1
                copy(
                    bitmap,
                    sheet,
                    x,
                    y,
                    x1=left,
                    y1=top,
                    x2=right,
                    y2=bottom,
                    skip_source_index=paper,
                )
            x += advance
        return x

    def stamp(self, glyph: str, x: int, y: int, ink: int = 1) -> None:
        """Draw one glyph centred on a point, as part of a picture."""
        code, top = ord(glyph), 0 if ink else CELL
        left, wide = code * CELL, ADVANCES[code] - 1
        blit(self.bitmap, SHEET, x - wide // 2, y - 3, x1=left, y1=top, x2=left + wide, y2=top + 7)

    def right(self, text: str, y: int, edge: int = WIDTH, ink: int = 1) -> None:
        self.text(text, edge - width(text), y, ink)

    def centre(self, text: str, y: int, middle: int = WIDTH // 2) -> None:
        self.text(text, middle - width(text) // 2, y)

    def prose(self, text: str, x: int, y: int, edge: int = WIDTH) -> int:
        """Draw wrapped text, and return the row beneath it."""
        for line in wrap(text, edge - x):
            self.text(line, x, y)
            y += LINE
        return y

    def banner(self, text: str, y: int, middle: int = WIDTH // 2, scale: int = 2) -> None:
        """Draw one centred line in large letters."""
        bitmap, sheet, x = self.bitmap, SHEET, middle - width(text) * scale // 2
        for code in text.encode():
            for column in range(code * CELL, code * CELL + ADVANCES[code] - 1):
                top = bottom = y  # of an upright stroke
                for at in range(column, CELL * SHEET_WIDTH, SHEET_WIDTH):
                    if not sheet[at]:
                        if top < bottom:
                            fill_region(bitmap, x, top, x + scale, bottom, 1)
                        top = bottom + scale
                    bottom += scale
                if top < bottom:
                    fill_region(bitmap, x, top, x + scale, bottom, 1)
                x += scale
            x += scale

    def heading(self, label: Group) -> None:
        """Draw a Label, or any other group of tiles."""
        from ui.tiles import draw_group

        draw_group(self, label)

    def page(self, title: str, note: str = "") -> None:
        """Start a fresh screen under a title bar."""
        self.clear()
        self.title(title, note)

    def title(self, title: str, note: str = "") -> None:
        """Draw the title bar. A title with a wide name in it may leave no room for the note."""
        self.fill(0, 0, WIDTH, LINE)
        left = WIDTH - 2 - width(note)
        if self.text(title, 2, 1, 0) <= left:
            self.text(note, left, 1, 0)

    def footer(self, left: str, right: str = "") -> None:
        self.fill(0, FOOT, WIDTH, CELL, 0)
        self._is_bare = True
        self.text(left, 0, FOOT)
        self.right(right, FOOT)

    def busy(self) -> None:
        """Answer a key with a dash at the bottom, which lasts until the next `show`."""
        bitmap, first = self.bitmap, WIDTH * HEIGHT - (WIDTH + _BUSY_WIDTH) // 2
        dark = [at for at in range(first, first + _BUSY_WIDTH) if not bitmap[at]]
        for at in dark:
            bitmap[at] = 1
        self._panel.show()
        for at in dark:
            bitmap[at] = 0

    def wait(self) -> None:
        """Answer a key at once when its screen will take a while to load."""
        self.fill(0, FOOT - 1, WIDTH, LINE, 0)
        self.centre("One moment", FOOT)
        self.show()


# build: overlay shell.booting
def _packed_rows(panel: Panel) -> memoryview | None:
    """Return the bytes of a panel's bitmap if they can be written directly, or else None."""
    try:
        packed = memoryview(panel.bitmap)  # type: ignore[arg-type]
    except TypeError:  # Blinka's is no buffer
        return None
    return packed if len(packed) == HEIGHT * _ROW_BYTES and not panel.is_coarse else None
