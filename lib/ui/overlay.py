"""Things drawn over a picture and wiped off again, so that a cursor never redraws the picture."""

# build: joins games.cards.cursor

from __future__ import annotations

import displayio
from bitmaptools import blit

from ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas

_STRIP = 32  # columns: a splintered heap may have no room for the picture in one piece


class Overlay:
    def __init__(self, canvas: Canvas, top: int, bottom: int) -> None:
        """Keep a copy of the picture's rows, from `top` up to `bottom`."""
        self._canvas, self._top = canvas, top
        self._strips = []
        for left in range(0, WIDTH, _STRIP):
            strip = displayio.Bitmap(_STRIP, bottom - top, 2)
            blit(strip, canvas.bitmap, 0, 0, x1=left, y1=top, x2=left + _STRIP, y2=bottom)
            self._strips.append(strip)

    def wipe(self, x: int, y: int, to_x: int, to_y: int) -> None:
        """Put the picture back, from the first corner to just short of the second."""
        bitmap, first, last = self._canvas.bitmap, y - self._top, to_y - self._top
        while x < to_x:
            at = x % _STRIP
            end = min(_STRIP, at + to_x - x)
            blit(bitmap, self._strips[x // _STRIP], x, y, x1=at, y1=first, x2=end, y2=last)
            x += end - at
