"""An SH1106, which differs from an SSD1306 in how it is told where pixels go."""

from __future__ import annotations

from boards.display.oled_panel import Ssd1306Panel

MARGIN = 2  # it has 132 columns, and shows the middle 128


class Sh1106Panel(Ssd1306Panel):
    def _aim(self, page: int, start: int, last: int) -> None:
        column = start + MARGIN
        self._write(bytes((0, 0xB0 | page, column & 15, 0x10 | column >> 4)))
