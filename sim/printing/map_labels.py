"""Labels on a map, each in the nearest place where it covers no piece and no other label."""

import cmath
import math

from reportlab.lib.colors import Color, white
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth

from sim.printing import fonts
from sim.printing.pen import Pen, Style, solid

_PADDING = 0.4
_WAYS = [cmath.rect(1, math.radians(turn)) for turn in (0, -90, 90, 180, -45, 45, -135, 135)]
_BESIDE = 1.5  # a label that is further than this from its piece has a line to it


class Labels:
    """A map's labels. Points and sizes are complex millimetres. Call `draw` after all else."""

    def __init__(self, pen: Pen, area: complex) -> None:
        self._pen, self._area = pen, area
        self._taken: list[tuple[complex, complex]] = []  # each box's centre and size
        self._placed: list[tuple[str, float, Color, complex, complex]] = []

    def keep_clear(self, centre: complex, side: float) -> None:
        """Let no label cover this square."""
        self._taken.append((centre, complex(side, side)))

    def add(self, text: str, size: float, colour: Color, of: complex, reach: float = 0) -> None:
        """Label a point, or a piece there that reaches so far from it."""
        box = complex(stringWidth(text, fonts.BOLD, size / mm), size / mm) + _PADDING * (2 + 0j)
        spots = (
            (gap, of + complex(way.real * (away + box.real / 2), way.imag * (away + box.imag / 2)))
            for gap in range(round(abs(self._area)))
            for away in [reach + gap + _PADDING if reach else gap - box.imag / 2]
            for way in (_WAYS if reach or gap else [0j])
        )
        gap, at = next((spot for spot in spots if self._is_free(spot[1], box)), (0, of))
        if gap > _BESIDE:
            edge = of + (at - of) / abs(at - of) * reach * 0.7
            self._pen.line([(edge.real, edge.imag), (at.real, at.imag)], Style(colour, 0.15))
        self._taken.append((at, box))
        self._placed.append((text, size, colour, at, box))

    def draw(self) -> None:
        """Draw the labels, each on a white ground that hides the lines beneath it."""
        for text, size, colour, at, box in self._placed:
            corner = at - box / 2
            self._pen.box(corner.real, corner.imag, box.real, box.imag, solid(white), corner=0.5)
            self._pen.text(at.real, at.imag, text, size, colour, bold=True)

    def _is_free(self, at: complex, box: complex) -> bool:
        near, spare = at - box / 2, self._area - at - box / 2
        return min(near.real, near.imag, spare.real, spare.imag) >= 0 and not any(
            2 * abs((at - centre).real) < (box + size).real
            and 2 * abs((at - centre).imag) < (box + size).imag
            for centre, size in self._taken
        )
