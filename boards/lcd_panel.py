"""A colour LCD of 240 pixels across or more, with the picture enlarged in its middle.

Each pixel becomes two by two. Where that is too wide, every eighth column stays single, so
nothing is lost. Only the changed part of each row is sent, which displayio cannot do.
"""

from __future__ import annotations

import sys
import time
from struct import pack, pack_into

import displayio

from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay

_SLEEP, _WAKE, _COLUMNS, _ROWS, _PIXELS = 0x10, 0x11, 0x2A, 0x2B, 0x2C  # MIPI's commands
_SETTLING_SECONDS = 0.12  # between sleeping and waking
_ROW = WIDTH // 8  # bytes of the bitmap
_BAND = 8 * _ROW  # compared at once
_MIRRORED = b"\0\x08\4\x0c\2\x0a\6\x0e\1\x09\5\x0d\3\x0b\7\x0f"  # four bits, right to left


class LcdPanel:
    is_coarse = False
    has_backlight = True
    on_recovery: Callable[[], None]

    def __init__(self, display: BusDisplay, left: int = 0, top: int = 0) -> None:
        """Take a display over. `left` and `top` repeat its `colstart` and `rowstart`."""
        self._display, self._send = display, display.bus.send
        display.auto_refresh, display.brightness = False, 0
        display.root_group = None  # type: ignore[assignment]
        display.refresh()  # all black
        self.bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
        self._shown = memoryview(bytearray(_ROW * HEIGHT))
        self._cell = min(16, display.width // _ROW)  # across the glass, for a byte of the bitmap
        self._left = left + (display.width - _ROW * self._cell) // 2
        self._top = top + (display.height - 2 * HEIGHT) // 2
        # Four pixels, doubled, in RGB565. The format cuts the second half of a narrow cell short.
        self._halves = [
            b"".join([b"\xff" * 4 if bits >> at & 1 else bytes(4) for at in (3, 2, 1, 0)])
            for bits in range(16)
        ]
        self._format = f"16s{2 * self._cell - 16}s"
        self._lines = memoryview(bytearray(2 * 2 * _ROW * self._cell))
        self._brightness, self._is_lit, self._is_new, self._is_turned = 1.0, False, True, False

    def show(self) -> None:
        rows, shown = self._rows(), self._shown
        for band in range(0, _ROW * HEIGHT, _BAND):
            if rows[band : band + _BAND] != shown[band : band + _BAND]:
                for at in range(band, band + _BAND, _ROW):
                    new, old = rows[at : at + _ROW], shown[at : at + _ROW]
                    if new != old:
                        self._send_changes(at // _ROW, new, old)
        if self._is_new:
            self._is_new = False
            self.light(True)

    def show_top(self) -> None:
        pass

    def light(self, on: bool) -> None:
        self._is_lit = on
        self.dim(self._brightness)
        self._send(_WAKE if on else _SLEEP, b"")
        time.sleep(0.005 if on else _SETTLING_SECONDS)

    def dim(self, brightness: float) -> None:
        self._brightness = brightness
        self._display.brightness = brightness if self._is_lit else 0

    def rotate(self, degrees: int) -> None:
        self._is_turned = degrees != 0

    def _rows(self) -> memoryview:
        if sys.implementation.name == "cpython":
            from boards.display.blinka_pages import blinka_rows

            return blinka_rows(self.bitmap)
        return memoryview(self.bitmap)  # type: ignore[arg-type]

    def _send_changes(self, y: int, new: memoryview, old: memoryview) -> None:
        start, end = 0, _ROW
        while new[start] == old[start]:
            start += 1
        while new[end - 1] == old[end - 1]:
            end -= 1
        if self._is_turned:
            cells = [_MIRRORED[byte & 15] << 4 | _MIRRORED[byte >> 4] for byte in new[start:end]]
            cells.reverse()
            self._send_cells(_ROW - end, HEIGHT - 1 - y, cells)
        else:
            self._send_cells(start, y, new[start:end])
        old[:] = new

    def _send_cells(self, first: int, y: int, cells: memoryview | list[int]) -> None:
        lines, halves, layout, size = self._lines, self._halves, self._format, 2 * self._cell
        at = 0
        for byte in cells:
            pack_into(layout, lines, at, halves[byte >> 4], halves[byte & 15])
            at += size
        lines[at : 2 * at] = lines[:at]
        left, top = self._left + first * self._cell, self._top + 2 * y
        self._send(_COLUMNS, pack(">HH", left, left + at // 2 - 1))
        self._send(_ROWS, pack(">HH", top, top + 1))
        self._send(_PIXELS, lines[: 2 * at])
