"""Drawing in millimetres, with y up and headings clockwise, as on the table."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from saves.names import SEATS
from sim.printing import fonts

Point = tuple[float, float]

INK, GREY, PALE = HexColor("#1d2430"), HexColor("#687080"), HexColor("#c9ced6")
BLUE, RED, GREEN = HexColor("#1f5fa8"), HexColor("#c5362c"), HexColor("#27794a")
BROWN = HexColor("#7a5230")
PLAYER_COLOURS = tuple(HexColor(on_paper) for _, on_paper, _ in SEATS)


@dataclass(frozen=True)
class Style:
    line: Color | None = INK
    width: float = 0.25
    fill: Color | None = None
    dash: tuple[float, ...] = ()


CUT = Style(INK, 0.2)  # scissors follow this line, and no other
GUIDE = Style(GREY, 0.15, dash=(1.2, 1.2))
FAINT = Style(PALE, 0.25)


def tint(colour: Color, strength: float = 0.12) -> Color:
    return Color(*(1 - (1 - part) * strength for part in colour.rgb()))


def solid(colour: Color) -> Style:
    return Style(None, fill=colour)


def blank(colour: Color, width: float = 0.35) -> Style:
    """Return the style of an outline that hides what lies under it."""
    return Style(colour, width, white)


def toward(heading: float, distance: float, start: Point = (0, 0)) -> Point:
    angle = math.radians(heading)
    return start[0] + distance * math.sin(angle), start[1] + distance * math.cos(angle)


class Pen:
    """Draws on a canvas whose unit is the millimetre."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    @contextmanager
    def at(self, x: float, y: float, heading: float = 0, scale: float = 1) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(-heading)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def within(self, width: float, height: float) -> Iterator[None]:
        """Leave out whatever falls outside this box from the origin."""
        with self.at(0, 0):
            path = self.canvas.beginPath()
            path.rect(0, 0, width, height)
            self.canvas.clipPath(path, stroke=0)
            yield

    def line(self, points: Sequence[Point], style: Style, closed: bool = False) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if closed:
            path.close()
        self.canvas.drawPath(path, **self._use(style))

    def shape(self, points: Sequence[Point], style: Style) -> None:
        self.line(points, style, closed=True)

    def curves(self, start: Point, curves: Sequence[Sequence[float]], style: Style) -> None:
        """Draw a closed shape of Bezier curves, each given as two control points and its end."""
        path = self.canvas.beginPath()
        path.moveTo(*start)
        for curve in curves:
            path.curveTo(*curve)
        path.close()
        self.canvas.drawPath(path, **self._use(style))

    def box(
        self, x: float, y: float, width: float, height: float, style: Style, corner: float = 0
    ) -> None:
        if corner:
            self.canvas.roundRect(x, y, width, height, corner, **self._use(style))
        else:
            self.canvas.rect(x, y, width, height, **self._use(style))

    def circle(self, x: float, y: float, radius: float, style: Style) -> None:
        self.canvas.circle(x, y, radius, **self._use(style))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: Color = INK,
        *,
        bold: bool = False,
        align: float = 0.5,
        room: float = math.inf,
    ) -> None:
        """Draw text of `size` points, its capitals centred on y, shrunk to fit `room`.

        `align` is the share of the text that lies left of x.
        """
        text, font = fonts.printable(text, fonts.BOLD if bold else fonts.REGULAR)
        unit_width = stringWidth(text, font, 1)
        height = min(size / mm, room / (unit_width or 1))
        self.canvas.setFont(font, height)
        self.canvas.setFillColor(colour)
        self.canvas.drawString(x - unit_width * height * align, y - 0.365 * height, text)

    def _use(self, style: Style) -> dict[str, bool]:
        if style.line is not None:
            self.canvas.setStrokeColor(style.line)
            self.canvas.setLineWidth(style.width)
            self.canvas.setLineJoin(1)
            self.canvas.setDash(list(style.dash))
        if style.fill is not None:
            self.canvas.setFillColor(style.fill)
        return {"stroke": style.line is not None, "fill": style.fill is not None}
