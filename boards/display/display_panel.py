"""A panel for any OLED that displayio drives."""

from __future__ import annotations

import displayio

from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay


class DisplayPanel:
    """A panel that is sent one rectangle around all that was drawn on."""

    is_coarse = True
    on_recovery: Callable[[], None]

    def __init__(self, display: BusDisplay) -> None:
        self._display = display
        display.auto_refresh = False
        self.bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
        palette = displayio.Palette(2)
        palette[1] = 0xFFFFFF
        self._layers = displayio.Group()
        self._layers.append(displayio.TileGrid(self.bitmap, pixel_shader=palette))

    def show(self) -> None:
        is_first = getattr(self._display, "root_group", None) is not self._layers
        if is_first:
            self._display.root_group = self._layers
        self._display.refresh()
        if is_first:
            self.light(True)

    def show_top(self) -> None:
        pass

    def light(self, on: bool) -> None:
        self._display.bus.send(0xAF if on else 0xAE, b"")

    def dim(self, brightness: float) -> None:
        self._display.brightness = brightness

    def rotate(self, degrees: int) -> None:
        self._display.rotation = degrees
