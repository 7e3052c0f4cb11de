"""What lib/ draws on: a bitmap, and a way to get it onto the glass."""

# build: joins boards.rp2

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from busdisplay import BusDisplay
    from displayio import Bitmap

    class Panel(Protocol):
        bitmap: Bitmap  # WIDTH x HEIGHT, one bit deep
        is_coarse: bool  # whether it also sends all that lies between two changes
        on_recovery: Callable[[], None]  # called when a lost display answers again

        def show(self) -> None:
            """Bring the glass up to date with the bitmap. It is dark until the first time."""

        def show_top(self) -> None:
            """Show just the first eight rows, if that does not slow the next `show`."""

        def light(self, on: bool) -> None:
            """Turn the glass on or off. It keeps its picture while it is off."""

        def dim(self, brightness: float) -> None:
            """Set the brightness, which is above 0 and at most 1."""

        def rotate(self, degrees: int) -> None:
            """Turn the picture by 0 or 180 degrees. Call this before the first `show`."""


WIDTH, HEIGHT = 128, 64


def panel_of(display: BusDisplay | Panel) -> Panel:
    """Return the display itself if it is a panel, or its attached panel, or a DisplayPanel."""
    if hasattr(display, "bitmap"):
        return display  # type: ignore[return-value]
    if hasattr(display, "panel"):
        return display.panel
    from boards.display.display_panel import DisplayPanel

    return DisplayPanel(display)
