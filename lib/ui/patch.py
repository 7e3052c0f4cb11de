"""For animations: a part of the screen, kept so that it can be put back."""

from __future__ import annotations

import displayio
from bitmaptools import blit

from ui.canvas import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas


class Patch:
    """What lies under a square of the screen."""

    def __init__(self, canvas: Canvas, x: int, y: int, reach: int) -> None:
        self._screen = canvas.bitmap
        self._corner = left, top = max(0, x - reach), max(0, y - reach)
        right, bottom = min(WIDTH, x + reach + 1), min(HEIGHT, y + reach + 1)
        self._copy = displayio.Bitmap(right - left, bottom - top, 2)
        blit(self._copy, self._screen, 0, 0, x1=left, y1=top, x2=right, y2=bottom)

    def restore(self) -> None:
        copy, (x, y) = self._copy, self._corner
        blit(self._screen, copy, x, y, x1=0, y1=0, x2=copy.width, y2=copy.height)
