"""Everything that uses adafruit_display_text, which is large and so is loaded only here."""

from __future__ import annotations

from adafruit_display_text import wrap_text_to_pixels
from fontio import Glyph

from ui.font import ADVANCES, CELL, SHEET
from ui.icons import JET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas


class Font:
    """Our font as the library expects one."""

    ascent, descent = CELL, 0

    def get_bounding_box(self) -> tuple[int, int]:
        return CELL, CELL

    def get_glyph(self, code: int) -> Glyph:
        return Glyph(SHEET, code, CELL, CELL, 0, 0, ADVANCES[code], 0)


def draw_logo(canvas: Canvas) -> None:
    from adafruit_display_text.label import Label

    canvas.heading(Label(Font(), text="TALLYHO" + JET, scale=2, y=CELL))


def hyphenate(text: str, room: int) -> list[str]:
    """Wrap text that has a word too long for one line."""
    return wrap_text_to_pixels(text, room + 1, Font())
