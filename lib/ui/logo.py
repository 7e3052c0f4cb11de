"""The home screen's heading. `Label` is large, so it is loaded for this alone."""

from __future__ import annotations

from adafruit_display_text.label import Label

from ui.font import CELL, FONT
from ui.icons import JET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas


def draw(canvas: Canvas) -> None:
    canvas.heading(Label(FONT, text="TALLYHO" + JET, scale=2, y=CELL))
