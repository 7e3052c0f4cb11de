"""Things drawn over a picture and wiped off again, so that a cursor never redraws the picture."""

from __future__ import annotations

import displayio
from bitmaptools import blit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas


class Overlay:
    def __init__(self, canvas: Canvas, left: int, top: int, right: int, bottom: int) -> None:
        """Remember the picture within these bounds, which include their edges."""
        self._canvas = canvas
        self._left, self._top = left, top
        self._picture = displayio.Bitmap(right + 1 - left, bottom + 1 - top, 2)
        blit(self._picture, canvas.bitmap, 0, 0, x1=left, y1=top, x2=right + 1, y2=bottom + 1)
        self._xs: list[int] = []
        self._ys: list[int] = []

    def cover(self, x: int, y: int, to_x: int, to_y: int) -> None:
        """Note that the rectangle with these corners has been drawn on."""
        self._xs += (x, to_x)
        self._ys += (y, to_y)

    def wipe(self) -> None:
        xs, ys = self._xs, self._ys
        if xs:
            x, y, left, top = min(xs), min(ys), self._left, self._top
            to_x, to_y, bitmap = max(xs) + 1 - left, max(ys) + 1 - top, self._canvas.bitmap
            blit(bitmap, self._picture, x, y, x1=x - left, y1=y - top, x2=to_x, y2=to_y)
            xs.clear()
            ys.clear()
