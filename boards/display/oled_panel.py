"""An SSD1306 that is sent only its changed bytes, straight on the I2C bus.

Its memory is eight pages of eight rows, a byte to a column. displayio takes twice as long to
work out those bytes as the wire takes to carry them.
"""

from __future__ import annotations

from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import I2C
    from displayio import Bitmap

    # Each page's rows, and a function that fills a buffer with the columns of one of them.
    Pages = tuple[list[memoryview], Callable[[memoryview, memoryview], object]]

_PAGES = HEIGHT // 8
_COMMANDS, _PIXELS = 0x00, 0x40  # the first byte of a message
_UPRIGHT, _UPSIDE_DOWN = b"\xa1\xc8", b"\xa0\xc0"  # the order of columns, and of rows
_FIRST, _LAST, _PAGE = 2, 3, 5  # indexes in the message that sets the columns and page to write
_STRETCH = 16  # columns compared at once; fewer are quicker to send than to step over


class Ssd1306Panel:
    is_coarse = False
    on_recovery: Callable[[], None]

    # build: overlay boards.rare
    def __init__(self, bitmap: Bitmap, pages: Pages, i2c: I2C, address: int, start: bytes) -> None:
        """Take the bus over. `start` is the driver's commands, kept to start the panel again."""
        self.bitmap, self.i2c, self._address, self.start = bitmap, i2c, address, start
        self._pages, self._transpose = pages
        self._message = bytearray(1 + WIDTH)  # room for _PIXELS before any column
        self._columns = memoryview(self._message)[1:]
        self._shown = [bytearray(WIDTH) for _ in range(_PAGES)]
        # Sliced once and for all: each slice would be garbage, and slow to make.
        self._old = memoryview(bytearray(WIDTH))
        self._stretches = [
            (at, self._columns[at : at + _STRETCH], self._old[at : at + _STRETCH])
            for at in range(0, WIDTH, _STRETCH)
        ]
        self._aiming = bytearray((_COMMANDS, 0x21, 0, 0, 0x22, 0, _PAGES - 1))
        self.in_step = False  # whether `_shown` matches the panel, which starts as noise
        self.error: OSError | None = None  # of a write, until the next picture mends it
        self.rotation, self.brightness, self._is_lit = 0, 1.0, True

    def show(self) -> None:
        self.paint()
        if self.error:
            from boards.display.oled_recovery import recover

            recover(self)

    def show_top(self) -> None:
        if self.in_step:
            self.paint(1)

    def light(self, on: bool) -> None:
        self._is_lit = on
        self.command(b"\xaf" if on else b"\xae")

    def dim(self, brightness: float) -> None:
        self.brightness = brightness
        self.command(bytes((0x81, int(255 * brightness))))

    def rotate(self, degrees: int) -> None:
        self.rotation = degrees
        self.command(_UPSIDE_DOWN if degrees else _UPRIGHT)

    def command(self, command: bytes) -> None:
        self._take_bus()
        try:
            self._write(b"\0" + command)
        finally:
            self.i2c.unlock()

    def paint(self, pages: int = _PAGES) -> None:
        columns, in_step = self._columns, self.in_step
        self.in_step = False  # until the end, in case memory runs out part of the way
        self._aiming[_PAGE] = _PAGES  # no such page, so that `_aim` sends the first address
        self._take_bus()
        try:
            for page in range(pages):
                self._transpose(self._pages[page], columns)
                shown = self._shown[page]
                if not in_step:
                    self._send(page, 0, WIDTH, None)
                elif shown != columns:
                    self._send_changes(page, shown)
                else:
                    continue
                shown[:] = columns
        finally:
            self.i2c.unlock()
        self.in_step = True
        if not in_step:
            self.light(self._is_lit)

    def _send_changes(self, page: int, shown: bytearray) -> None:
        """Send each run of stretches that differ from what is shown."""
        self._old[:], start = shown, 0
        for at, new, old in self._stretches:
            if new == old:
                if start < at:
                    self._send(page, start, at, shown)
                start = at + _STRETCH
        if start < WIDTH:
            self._send(page, start, WIDTH, shown)

    def _send(self, page: int, start: int, end: int, shown: bytearray | None) -> None:
        """Send these columns, less those at either end that are `shown` already."""
        columns, message, last = self._columns, self._message, end - 1
        if shown:
            while columns[start] == shown[start]:
                start += 1
            while columns[last] == shown[last]:
                last -= 1
        self._aim(page, start, last)
        column, message[start] = message[start], _PIXELS
        self._write(message, start, last + 2)
        message[start] = column

    def _aim(self, page: int, start: int, last: int) -> None:
        """Set where the next pixels go. Skip this if they follow the last ones, a page down."""
        aiming = self._aiming
        if aiming[_PAGE] != page or aiming[_FIRST] != start or aiming[_LAST] != last:
            aiming[_PAGE], aiming[_FIRST], aiming[_LAST] = page, start, last
            self._write(aiming)
        aiming[_PAGE] = page + 1

    def _take_bus(self) -> None:
        while not self.i2c.try_lock():
            pass

    def _write(self, message: bytes | bytearray, start: int = 0, end: int = 0) -> None:
        if self.error:  # after one, nobody knows where pixels would land
            return
        try:
            self.i2c.writeto(self._address, message, start=start, end=end or len(message))
        except OSError as error:
            self.error = error
