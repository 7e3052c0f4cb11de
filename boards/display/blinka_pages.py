"""Reads the pixels of a Blinka bitmap, which has no buffer interface and no `bitops`."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

from PIL import Image

from boards.panel import WIDTH

if TYPE_CHECKING:
    from displayio import Bitmap

    from boards.display.oled_panel import Pages

_WORDS = WIDTH * 8 // 32  # in a page


def blinka_pages(bitmap: Bitmap) -> Pages:
    words = _words_of(bitmap)
    return [words[at : at + _WORDS] for at in range(0, len(words), _WORDS)], _transpose


def blinka_rows(bitmap: Bitmap) -> memoryview:
    """Return a copy of the pixels, packed as a board's bitmap is."""
    return memoryview(_packed(_words_of(bitmap)))


def _words_of(bitmap: Bitmap) -> memoryview:
    # The public interface gives a pixel at a time, which is slower than the I2C bus.
    return memoryview(bitmap._data)  # type: ignore[attr-defined]


def _packed(words: memoryview) -> bytes:
    return struct.pack(f">{len(words)}I", *words)


def _transpose(page: memoryview, columns: memoryview) -> None:
    rows = Image.frombytes("1", (WIDTH, 8), _packed(page))
    columns[:] = rows.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
