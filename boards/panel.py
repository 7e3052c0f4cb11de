"""What lib/ draws on: a bitmap, and a way to get it onto the glass."""

from __future__ import annotations

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from busdisplay import BusDisplay

    class Panel(Protocol):
        bitmap: displayio.Bitmap  # WIDTH x HEIGHT, one bit deep

        def show(self) -> None:
            """Bring the glass up to date with the bitmap."""

        def rotate(self, degrees: int) -> None:
            """0 or 180, before the first picture."""


WIDTH, HEIGHT = 128, 64


def panel_of(display: BusDisplay | Panel) -> Panel:
    """The panel that a display was given when it was connected, or else one through displayio."""
    if hasattr(display, "bitmap"):
        return display  # type: ignore[return-value]
    return getattr(display, "panel", None) or DisplayPanel(display)


class DisplayPanel:
    """Any displayio display. It sends one rectangle around all that was drawn on."""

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
