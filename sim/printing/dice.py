"""A die to cut out, fold and glue."""

from reportlab.lib.colors import Color

from engine.jets.odds import SUCCESS
from sim.printing.kit import Piece
from sim.printing.pen import CUT, GUIDE, INK, PALE, Pen, Point, Style, solid, tint

SIDE, _FLAP = 14, 4
# By face, its column and row in a cross. Opposite faces add up to seven.
NET = {2: (0, 1), 1: (1, 1), 5: (2, 1), 6: (3, 1), 3: (1, 2), 4: (1, 0)}
# The cross's edge, anticlockwise. Each edge of the cube is two of these, and one has the flap.
OUTLINE = (
    *((1, 0), (2, 0), (2, 1), (3, 1), (4, 1), (4, 2), (3, 2)),
    *((2, 2), (2, 3), (1, 3), (1, 2), (0, 2), (0, 1), (1, 1)),
)
FLAPS = (0, 1, 7, 8, 9, 11, 13)  # by the corner that each starts from
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))


def die(colour: Color) -> Piece:
    """Return a die's net, with the faces that hit or block shaded."""

    def draw(pen: Pen) -> None:
        with pen.at(_FLAP, _FLAP):
            for face, (column, row) in NET.items():
                with pen.at((column + 0.5) * SIDE, (row + 0.5) * SIDE):
                    _draw_face(pen, face, colour)
            edge: list[Point] = []
            for at, (x, y) in enumerate(OUTLINE):
                start, end = OUTLINE[at], OUTLINE[(at + 1) % len(OUTLINE)]
                edge.append((x * SIDE, y * SIDE))
                if at in FLAPS:
                    flap = _flap(complex(*start) * SIDE, complex(*end) * SIDE)
                    pen.shape(flap, solid(tint(PALE, 0.4)))
                    edge += flap[1:-1]
            pen.shape(edge, CUT)

    return Piece(4 * SIDE + _FLAP, 3 * SIDE + 2 * _FLAP, draw)


def _draw_face(pen: Pen, face: int, colour: Color) -> None:
    succeeds = face >= SUCCESS
    shade = tint(colour, 0.22) if succeeds else None
    pen.box(-SIDE / 2, -SIDE / 2, SIDE, SIDE, Style(GUIDE.line, GUIDE.width, shade, GUIDE.dash))
    for x, y in [*_CORNERS[: face // 2 * 2], *[(0, 0)] * (face % 2)]:
        pen.circle(
            x * SIDE * 0.26, y * SIDE * 0.26, SIDE * 0.09, solid(colour if succeeds else INK)
        )


def _flap(start: complex, end: complex) -> list[Point]:
    along = (end - start) / SIDE * _FLAP
    corners = start, start + along * (1 - 1j), end - along * (1 + 1j), end
    return [(corner.real, corner.imag) for corner in corners]
