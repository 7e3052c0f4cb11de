"""Our own pictures. Each is drawn about the origin, nose up, `size` millimetres long."""

from reportlab.lib.colors import Color, white

from sim.printing.pen import BLUE, RED, Pen, Point, Style, blank, solid, tint

# Right halves, from nose to tail.
JET = (
    *((0, 0.5), (0.035, 0.39), (0.055, 0.2), (0.1, 0.11), (0.39, -0.17), (0.39, -0.26)),
    *((0.09, -0.2), (0.08, -0.3), (0.2, -0.43), (0.2, -0.49), (0.05, -0.45), (0.04, -0.48)),
)
_FUSELAGE = ((0.03, 0.46), (0.075, 0.42), (0.085, 0.1), (0.06, -0.15), (0.015, -0.5))


def _mirrored(half: tuple[Point, ...], size: float) -> list[Point]:
    right = [(x * size, y * size) for x, y in half]
    return right + [(-x, y) for x, y in reversed(right)]


def jet(pen: Pen, size: float, colour: Color) -> None:
    pen.shape(_mirrored(JET, size), Style(colour, 0.3, tint(colour)))
    pen.box(-0.022 * size, 0.15 * size, 0.044 * size, 0.16 * size, solid(colour), 0.022 * size)
    for side in (-1, 1):
        pen.circle(side * 0.23 * size, -0.13 * size, 0.032 * size, Style(colour, 0.25))


def biplane(pen: Pen, size: float, colour: Color) -> None:
    fabric = Style(colour, 0.3, tint(colour))

    def wing(span: float, rear: float, chord: float, style: Style) -> None:
        pen.box(
            -span * size / 2, rear * size, span * size, chord * size, style, chord * size * 0.45
        )

    wing(0.42, -0.47, 0.12, fabric)
    wing(0.96, 0.03, 0.18, blank(colour, 0.3))
    pen.shape(_mirrored(_FUSELAGE, size), blank(colour, 0.3))
    wing(1.12, 0.13, 0.2, fabric)
    wing(0.36, 0.465, 0.035, solid(colour))  # the propeller
    pen.circle(0, 0.02 * size, 0.045 * size, solid(colour))
    for side in (-1, 1):
        pen.circle(side * 0.41 * size, 0.23 * size, 0.065 * size, blank(colour, 0.25))
        pen.circle(side * 0.41 * size, 0.23 * size, 0.028 * size, solid(colour))


def barrel(pen: Pen, size: float, colour: Color) -> None:
    with pen.at(0, 0, scale=size):
        staves = (
            (0.43, 0.2, 0.43, -0.2, 0.28, -0.5),
            (0.1, -0.5, -0.1, -0.5, -0.28, -0.5),
            (-0.43, -0.2, -0.43, 0.2, -0.28, 0.5),
        )
        pen.curves((0.28, 0.5), staves, Style(colour, 0.04, tint(colour)))
        for y in (-0.22, 0.22):
            pen.line([(-0.37, y), (0.37, y)], Style(colour, 0.06))


def bone(pen: Pen, size: float) -> None:
    # The outline is the same shape drawn first, a little fatter.
    for grow, colour in ((0.04, BLUE), (0, white)):
        with pen.at(0, 0, scale=size):
            pen.box(-0.34, -0.07 - grow, 0.68, 0.14 + 2 * grow, solid(colour))
            for x in (-0.34, 0.34):
                for y in (-0.1, 0.1):
                    pen.circle(x, y, 0.12 + grow, solid(colour))


def mustache(pen: Pen, size: float) -> None:
    half = (
        (0.1, 0.25, 0.22, 0.13, 0.3, 0.05),
        (0.38, -0.03, 0.48, 0.02, 0.48, 0.17),
        (0.6, -0.2, 0.15, -0.27, 0, -0.04),
    )
    for side in (-1, 1):
        curves = [
            [value * size * (1 if at % 2 else side) for at, value in enumerate(curve)]
            for curve in half
        ]
        pen.curves((0, 0.08 * size), curves, solid(RED))


def arrowhead(pen: Pen, tip: Point, heading: float, size: float, colour: Color) -> None:
    with pen.at(*tip, heading):
        pen.shape([(0, 0), (0.55 * size, -size), (-0.55 * size, -size)], solid(colour))
