"""Our proportional 8-pixel font: a third more text than terminalio's, and alike on every board."""

from __future__ import annotations

import bitmaptools
import displayio
from fontio import Glyph

import data

CELL = 8

# A row of glyphs by ASCII code, and the same in reverse video beneath it.
SHEET = displayio.Bitmap(128 * CELL, 2 * CELL, 2)
with open(data.path("font.bin"), "rb") as _file:
    ADVANCES = _file.read(128)
    bitmaptools.readinto(SHEET, _file, 1)
del _file  # it holds a sector's buffer


def width(text: str) -> int:
    total, advances = -1, ADVANCES  # the last glyph's spacing is no part of it
    for code in text.encode():
        total += advances[code]
    return total


def plain(text: str) -> str:
    """Text that players wrote, as near as the font allows."""
    if any(not " " <= character <= "~" for character in text):
        from ui import accents

        return accents.plain(text)
    return text


def fit(text: str, room: int) -> str:
    """The same, shortened to fit."""
    text = plain(text)
    if width(text) <= room:
        return text
    text = text[: room // 2]
    while width(text + "..") > room:
        text = text[:-1]
    return text + ".."


class Font:
    """The font as adafruit_display_text expects one."""

    ascent, descent = CELL, 0

    def get_bounding_box(self) -> tuple[int, int]:
        return CELL, CELL

    def get_glyph(self, code: int) -> Glyph:
        return Glyph(SHEET, code, CELL, CELL, 0, 0, ADVANCES[code], 0)


FONT = Font()
