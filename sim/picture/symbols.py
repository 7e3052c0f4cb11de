"""The things that a match's picture is made of. `nose` is a plane's heading and length."""

from collections.abc import Iterable

from sim.picture.easel import Colour, Easel, blend
from sim.picture.page import FAINT, FIRE, FLAME, INK, NIGHT, SKY
from sim.printing.art import JET

_WEAPON = (120, 255, 232)
_MIST, _ROCK = (74, 94, 126), (126, 108, 96)
# The right half from nose to tail, as in `JET`.
_BIPLANE = (
    *((0.16, 0.5), (0.16, 0.46), (0.06, 0.45), (0.08, 0.33), (0.52, 0.33), (0.57, 0.27)),
    *((0.57, 0.14), (0.52, 0.08), (0.08, 0.08), (0.04, -0.33), (0.22, -0.36), (0.22, -0.48)),
)


def jet(easel: Easel, at: complex, nose: complex, colour: Colour) -> None:
    _plane(easel, JET, at, nose, colour)


def biplane(easel: Easel, at: complex, nose: complex, colour: Colour) -> None:
    _plane(easel, _BIPLANE, at, nose, colour)


def _plane(
    easel: Easel, half: Iterable[tuple[float, float]], at: complex, nose: complex, colour: Colour
) -> None:
    right = [complex(ahead, aside) for aside, ahead in half]
    outline = right + [corner.conjugate() for corner in reversed(right)]
    easel.shape([at + nose * corner for corner in outline], colour, NIGHT)


def balloon(easel: Easel, at: complex, size: float, colour: Colour) -> None:
    easel.shape(
        [at + size * spot for spot in (-0.24, 0.24, 0.06 + 0.36j, -0.06 + 0.36j)], None, colour
    )
    easel.box(at + size * (-0.09 + 0.33j), at + size * (0.09 + 0.47j), colour, NIGHT)
    easel.disc(at - size * 0.14j, size * 0.35, colour, NIGHT)


def cloud(easel: Easel, at: complex, side: float) -> None:
    """Draw a cloud on its square, which is what the rules measure."""
    easel.box(at - side * (1 + 1j) / 2, at + side * (1 + 1j) / 2, blend(SKY, _MIST, 0.35), _MIST)
    for offset, radius in ((-0.24 + 0.06j, 0.14), (-0.04 - 0.04j, 0.22), (0.22 + 0.04j, 0.16)):
        easel.disc(at + side * offset, side * radius, _MIST)
    easel.box(at + side * (-0.24 + 0.06j), at + side * (0.22 + 0.2j), _MIST)


def peak(easel: Easel, at: complex, side: float) -> None:
    easel.box(at - side * (1 + 1j) / 2, at + side * (1 + 1j) / 2, blend(SKY, _ROCK, 0.3), _ROCK)
    ridge = (-0.42 + 0.34j, -0.08 - 0.34j, 0.12 + 0.04j, 0.22 - 0.1j, 0.42 + 0.34j)
    snow = (-0.19 - 0.12j, -0.08 - 0.34j, 0.035 - 0.12j, -0.04 - 0.16j, -0.1 - 0.09j)
    easel.shape([at + side * spot for spot in ridge], _ROCK)
    easel.shape([at + side * spot for spot in snow], blend(_ROCK, INK, 0.7))


def start(easel: Easel, at: complex, colour: Colour) -> None:
    easel.box(at - 8 - 8j, at + 8 + 8j, colour, NIGHT)


def stop(easel: Easel, at: complex, colour: Colour, number: int) -> None:
    """Mark where a move ended, with the round's number, or with a dot for 0."""
    if number:
        easel.disc(at, 12, NIGHT, colour)
        easel.text(str(number), at, 13, colour, True, "mm", 18)
    else:
        easel.disc(at, 4, colour)


def shot(easel: Easel, start: complex, end: complex, damage: int, is_weapon: bool = False) -> None:
    """Draw an arrow that stops short at both ends, and lies aside to leave room for a reply."""
    way = (end - start) / abs(end - start) if end != start else 1
    clear = min(14, abs(end - start) / 4)
    start, end = start + way * (clear + 4j), end - way * (clear - 4j)
    colour = _WEAPON if is_weapon else FIRE if damage else FAINT
    if damage:
        easel.line([start, end - way * 6], colour, 2.5)
    else:
        easel.dashes(start, end - way * 6, colour, 1.5)
    easel.shape([end, end - way * (11 + 5j), end - way * (11 - 5j)], colour)
    if damage:
        badge = start + (end - start) * 0.35
        easel.disc(badge, 12, colour)
        easel.text(f"-{damage}", badge, 14, NIGHT, True, "mm", 22)


def bump(easel: Easel, at: complex) -> None:
    easel.star(at, 15, 6, NIGHT)
    easel.star(at, 12, 6, INK)


def explosion(easel: Easel, at: complex, radius: float) -> None:
    easel.star(at, radius, 10, FLAME)
    easel.star(at, radius * 0.62, 8, blend(FLAME, FIRE, 0.6))


def tag(easel: Easel, at: complex, name: str, colour: Colour) -> None:
    half = 5 + 7 * len(name) + 12j
    easel.box(at - half, at + half, colour, NIGHT)
    easel.text(name, at, 17, NIGHT, True, "mm")
