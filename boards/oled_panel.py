"""An SSD1306 or SH1106 that is sent only its changed bytes, straight on the I2C bus.

Its memory is eight pages of eight rows, a byte to a column. displayio takes twice as long to
work out those bytes as the wire takes to carry them.
"""

from __future__ import annotations

import sys

import displayio

from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import I2C

    PageReader = Callable[[int, memoryview], None]  # fills a buffer with one page's columns

_PAGES = HEIGHT // 8
_COMMANDS, _PIXELS = 0x00, 0x40  # the first byte of a message
_UPRIGHT, _UPSIDE_DOWN = b"\0\xa1\xc8", b"\0\xa0\xc0"  # the order of columns, and of rows
_STRETCH = 16  # columns compared at once; fewer are quicker to send than to step over


def page_reader(bitmap: displayio.Bitmap) -> PageReader | None:
    """None on a board that has no quick way."""
    if sys.implementation.name == "cpython":
        from boards.blinka_pages import blinka_reader

        return blinka_reader(bitmap)
    try:
        from bitops import bit_transpose
    except ImportError:
        return None
    rows = memoryview(bitmap)  # type: ignore[arg-type]
    bitmap[0, 0] = 1  # CircuitPython does not promise how it packs pixels
    is_as_expected, bitmap[0, 0] = len(rows) == WIDTH * HEIGHT // 8 and rows[0] == 0x80, 0
    pages = [rows[at : at + WIDTH] for at in range(0, len(rows), WIDTH)]

    def read_page(page: int, columns: memoryview) -> None:
        bit_transpose(pages[page], columns)

    return read_page if is_as_expected else None


class Ssd1306Panel:
    is_coarse = False

    def __init__(self, bitmap: displayio.Bitmap, read: PageReader, i2c: I2C, address: int) -> None:
        self.bitmap, self._read_page, self._i2c, self._address = bitmap, read, i2c, address
        self._message = bytearray(1 + WIDTH)  # room for _PIXELS before any column
        self._columns = memoryview(self._message)[1:]
        self._stretches = [self._columns[at : at + _STRETCH] for at in range(0, WIDTH, _STRETCH)]
        self._shown = memoryview(bytearray(_PAGES * WIDTH))
        self._in_step = False  # at first its memory holds noise
        self._aimed_at: tuple[int, int, int] | None = None

    def show(self) -> None:
        columns, in_step = self._columns, self._in_step
        self._in_step = False  # and so it stays, if the bus fails part of the way
        self._aimed_at = None
        for page in range(_PAGES):
            self._read_page(page, columns)
            shown = self._shown[page * WIDTH : (page + 1) * WIDTH]
            if not in_step:
                self._send(page, shown, 0, WIDTH)
            elif shown != columns:
                self._send_changes(page, shown)
        self._in_step = True

    def rotate(self, degrees: int) -> None:
        self._write(_UPSIDE_DOWN if degrees else _UPRIGHT)

    def _send_changes(self, page: int, shown: memoryview) -> None:
        start = at = 0
        for stretch in self._stretches:
            if stretch == shown[at : at + _STRETCH]:
                if start < at:
                    self._send_trimmed(page, shown, start, at)
                start = at + _STRETCH
            at += _STRETCH
        if start < at:
            self._send_trimmed(page, shown, start, at)

    def _send_trimmed(self, page: int, shown: memoryview, start: int, end: int) -> None:
        columns = self._columns
        while columns[start] == shown[start]:
            start += 1
        while columns[end - 1] == shown[end - 1]:
            end -= 1
        self._send(page, shown, start, end)

    def _send(self, page: int, shown: memoryview, start: int, end: int) -> None:
        shown[start:end] = self._columns[start:end]
        self._aim(page, start, end)
        self._message[start] = _PIXELS
        self._write(self._message, start, end + 1)

    def _aim(self, page: int, start: int, end: int) -> None:
        """Say where the next pixels go. By itself it goes on with the same columns a page down."""
        if self._aimed_at != (page, start, end):
            self._write(bytes((_COMMANDS, 0x21, start, end - 1, 0x22, page, _PAGES - 1)))
        self._aimed_at = page + 1, start, end

    def _write(self, message: bytes | bytearray, start: int = 0, end: int = 0) -> None:
        i2c = self._i2c
        while not i2c.try_lock():
            pass
        try:
            i2c.writeto(self._address, message, start=start, end=end or len(message))
        finally:
            i2c.unlock()


class Sh1106Panel(Ssd1306Panel):
    MARGIN = 2  # it has 132 columns, and shows the middle 128

    def _aim(self, page: int, start: int, end: int) -> None:
        column = start + self.MARGIN
        self._write(bytes((_COMMANDS, 0xB0 | page, column & 15, 0x10 | column >> 4)))
