"""An OLED's pages from one of Blinka's bitmaps, which is no buffer and has no `bitops`."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

from PIL import Image

from boards.panel import WIDTH

if TYPE_CHECKING:
    from displayio import Bitmap

    from boards.oled_panel import PageReader

_WORDS = WIDTH * 8 // 32  # in a page


def blinka_reader(bitmap: Bitmap) -> PageReader:
    def read_page(page: int, columns: memoryview) -> None:
        # Its public way, a pixel at a time, would take longer than the wire.
        words = bitmap._data[page * _WORDS : (page + 1) * _WORDS]  # type: ignore[attr-defined]
        rows = Image.frombytes("1", (WIDTH, 8), struct.pack(f">{_WORDS}I", *words))
        columns[:] = rows.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")

    return read_page
