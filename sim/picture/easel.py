"""Smooth drawing on an image: it is drawn large with Pillow, and then reduced."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfbase import pdfmetrics

from sim.printing import fonts

Colour = tuple[int, int, int]

_FINE = 3  # drawn pixels to a finished one, each way
_DASH = 7


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    """Return the colour that is `share` of the way from one to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(pdfmetrics.getFont(name).face.filename, size * _FINE)


class Easel:
    """A point is a complex number of finished pixels, with the imaginary part downward."""

    def __init__(self, width: int, height: int, ground: Colour) -> None:
        fonts.register()
        self._image = Image.new("RGB", (width * _FINE, height * _FINE), ground)
        self._draw = ImageDraw.Draw(self._image)

    def finish(self) -> Image.Image:
        return self._image.reduce(_FINE)

    def line(self, points: Sequence[complex], colour: Colour, width: float) -> None:
        self._draw.line(_fine(points), colour, round(width * _FINE), joint="curve")

    def dashes(self, start: complex, end: complex, colour: Colour, width: float) -> None:
        count = max(1, round(abs(end - start) / _DASH)) | 1
        stops = [start + (end - start) * step / count for step in range(count + 1)]
        for dash in list(pairwise(stops))[::2]:
            self.line(dash, colour, width)

    def shape(
        self, points: Sequence[complex], fill: Colour | None, edge: Colour | None = None
    ) -> None:
        if fill:
            self._draw.polygon(_fine(points), fill)
        if edge:
            self.line([*points, *points[:2]], edge, 1.5)

    def box(
        self, corner: complex, opposite: complex, fill: Colour | None, edge: Colour | None = None
    ) -> None:
        across = (opposite - corner).real
        self.shape([corner, corner + across, opposite, opposite - across], fill, edge)

    def disc(self, at: complex, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        reach = radius * (1 + 1j)
        self._draw.ellipse(_fine([at - reach, at + reach]), fill, edge, 2 * _FINE)

    def star(self, at: complex, radius: float, points: int, colour: Colour) -> None:
        reaches = (1, 0.5, 0.8, 0.45)
        self.shape(
            [
                at + cmath.rect(radius * reaches[step % 4], math.pi * step / points + 0.3)
                for step in range(2 * points)
            ],
            colour,
        )

    def text(
        self,
        text: str,
        at: complex,
        size: int,
        colour: Colour,
        bold: bool = False,
        anchor: str = "lm",
        room: float = math.inf,
    ) -> None:
        """Draw text, shrunk and then cut short to fit `room`. `anchor` is Pillow's."""
        text, name = fonts.printable(text, fonts.BOLD if bold else fonts.REGULAR)
        least = size * 2 // 3
        while _font(name, size).getlength(text) > room * _FINE:
            if size > least:
                size -= 1
            else:
                text = text[:-2] + "…"
        self._draw.text(_fine([at])[0], text, colour, _font(name, size), anchor)


def _fine(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real * _FINE, point.imag * _FINE) for point in points]
