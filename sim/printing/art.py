"""Our own pictures. Each is drawn about the origin, nose up, `size` millimetres long."""

from reportlab.lib.colors import Color, white

from sim.printing.pen import PLAYER_COLOURS, Pen, Point, Style, blank, solid, tint

# Right halves, from nose to tail.
JET = (
    *((0, 0.5), (0.035, 0.39), (0.055, 0.2), (0.1, 0.11), (0.39, -0.17), (0.39, -0.26)),
    *((0.09, -0.2), (0.08, -0.3), (0.2, -0.43), (0.2, -0.49), (0.05, -0.45), (0.04, -0.48)),
)
_FUSELAGE = ((0.03, 0.46), (0.075, 0.42), (0.085, 0.1), (0.06, -0.15), (0.015, -0.5))
_MISSILE = ((0, 0.5), (0.06, 0.34), (0.06, -0.26), (0.17, -0.42), (0.17, -0.5), (0.05, -0.45))
_PUFFS = ((-0.34, -0.06, 0.16), (-0.12, 0.08, 0.22), (0.15, 0.06, 0.17), (0.32, -0.07, 0.15))
_RIDGE = ((-0.5, -0.32), (-0.1, 0.4), (0.14, -0.02), (0.26, 0.14), (0.5, -0.32))
_SNOW = ((-0.1, 0.4), (0.02, 0.19), (-0.05, 0.13), (-0.1, 0.21), (-0.16, 0.13), (-0.217, 0.19))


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
    for grow, colour in ((0.04, PLAYER_COLOURS[0]), (0, white)):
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
        pen.curves((0, 0.08 * size), curves, solid(PLAYER_COLOURS[1]))


def arrowhead(pen: Pen, tip: Point, heading: float, size: float, colour: Color) -> None:
    with pen.at(*tip, heading):
        pen.shape([(0, 0), (0.55 * size, -size), (-0.55 * size, -size)], solid(colour))


def target(pen: Pen, size: float, colour: Color, name: str) -> None:
    if "balloon" in name.lower():
        balloon(pen, size, colour)
        return
    for radius, fill in ((0.45, tint(colour)), (0.28, white), (0.11, colour)):
        pen.circle(0, 0, radius * size, Style(colour, 0.3, fill))


def balloon(pen: Pen, size: float, colour: Color) -> None:
    with pen.at(0, 0, scale=size):
        rope = Style(colour, 0.25 / size)
        for side in (-1, 1):
            pen.line([(side * 0.27, -0.06), (side * 0.07, -0.38)], rope)
        pen.circle(0, 0.15, 0.35, Style(colour, 0.3 / size, tint(colour)))
        seams = ((0.2, 0.35, 0.2, -0.05, 0, -0.2), (-0.2, -0.05, -0.2, 0.35, 0, 0.5))
        pen.curves((0, 0.5), seams, rope)
        pen.box(-0.08, -0.5, 0.16, 0.12, solid(colour))


def missile(pen: Pen, size: float, colour: Color) -> None:
    pen.shape(_mirrored(_MISSILE, size), Style(colour, 0.3, tint(colour)))


def cloud(pen: Pen, size: float, colour: Color) -> None:
    # The outline is the same shape drawn first, a little fatter.
    for grow, shade in ((min(0.02, 0.6 / size), tint(colour, 0.6)), (0, white)):
        with pen.at(0, 0, scale=size):
            pen.box(-0.34, -0.22 - grow, 0.66, 0.2, solid(shade))
            for x, y, radius in _PUFFS:
                pen.circle(x, y, radius + grow, solid(shade))


def peak(pen: Pen, size: float, colour: Color) -> None:
    with pen.at(0, 0, scale=size):
        width = min(0.02, 0.6 / size)
        pen.shape(_RIDGE, Style(colour, width, tint(colour, 0.2)))
        pen.shape(_SNOW, blank(colour, width))
