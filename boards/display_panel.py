"""A panel for any displayio display."""

from __future__ import annotations

import displayio

from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


class DisplayPanel:
    """It sends one rectangle around all that was drawn on."""

    is_coarse = True

    def __init__(self, display: BusDisplay) -> None:
        self._display = display
        self.bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
        palette = displayio.Palette(2)
        palette[1] = 0xFFFFFF
        self._layers = displayio.Group()
        self._layers.append(displayio.TileGrid(self.bitmap, pixel_shader=palette))

    def show(self) -> None:
        if getattr(self._display, "root_group", None) is not self._layers:
            self._display.root_group = self._layers
        self._display.refresh()

    def rotate(self, degrees: int) -> None:
        self._display.rotation = degrees
