"""Our proportional 8-pixel font: a third more text than terminalio's, and alike on every board."""

# build: joins ui.canvas
# build: public

from __future__ import annotations

import bitmaptools
import displayio

import data
from boards.panel import WIDTH

CELL = 8
SHEET_WIDTH = 128 * CELL

# A row of glyphs by ASCII code, and the same in reverse video beneath it.
SHEET = displayio.Bitmap(SHEET_WIDTH, 2 * CELL, 2)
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
    """Return text that players wrote, as near as the font allows."""
    codes = text.encode()
    if codes and not ord(" ") <= min(codes) <= max(codes) <= ord("~"):
        from ui import accents

        return accents.plain(text)
    return text


def fit(text: str, room: int, label: str = "") -> str:
    """Return `plain` text, shortened to fit.

    A `label` stands in for text that cannot be shown as it is.
    """
    written, text = text, plain(text)
    if label and (text != written or width(text) > room):
        text = label
    if width(text) <= room:
        return text
    text = text[: room // 2]
    while width(text + "..") > room:
        text = text[:-1]
    return text + ".."


def wrap(text: str, room: int = WIDTH) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        if width(paragraph) <= room:
            lines.append(paragraph)
            continue
        words, space = paragraph.split(" "), ADVANCES[32] + 1
        widths = [width(word) for word in words]
        if max(widths) > room:
            from ui.labels import hyphenate

            lines += hyphenate(paragraph, room)
            continue
        first, wide = 0, widths[0]
        for at in range(1, len(words)):
            wide += space + widths[at]
            if wide >= room:
                lines.append(" ".join(words[first:at]))
                first, wide = at, widths[at]
        lines.append(" ".join(words[first:]))
    return lines
