"""What every game's picture has: its colours, and the result and legend down its right."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from saves.names import SEATS
from sim.picture.easel import Colour, Easel

WIDTH, HEIGHT = 1600, 1100
MAP_CORNER, MAP_SIZE = 30 + 30j, 1040

NIGHT, SKY, GRID = (11, 17, 30), (20, 34, 58), (31, 48, 76)
INK, FAINT = (236, 241, 248), (146, 162, 186)
FIRE, FLAME = (255, 226, 130), (255, 92, 56)
SEAT_COLOURS = [(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF) for _, _, rgb in SEATS]

_LEFT, _ROOM, _INDENT = 1110, 460, 64
_ROW, _KEY_ROW = 64, 36

Sample = Callable[[complex], None]  # draws a symbol about a point


class Entry(NamedTuple):
    sample: Sample
    name: str
    colour: Colour
    story: str


def write_legend(
    easel: Easel,
    heading: tuple[str, str, str],
    entries: Iterable[Entry],
    symbols: list[tuple[Sample, str]],
    scale: str,
) -> None:
    """Draw the legend. `heading` is the game, the result, and a line about it."""
    game, result, detail = heading
    easel.text(game, _LEFT + 52j, 24, FAINT, room=_ROOM)
    easel.text(result, _LEFT + 104j, 50, INK, bold=True, room=_ROOM)
    easel.text(detail, _LEFT + 156j, 20, FAINT, room=_ROOM)
    for row, entry in enumerate(entries):
        at = complex(_LEFT, 226 + row * _ROW)
        entry.sample(at + 24)
        easel.text(entry.name, at + _INDENT - 12j, 21, entry.colour, True, room=_ROOM - _INDENT)
        easel.text(entry.story, at + _INDENT + 14j, 17, INK, room=_ROOM - _INDENT)
    rows = (len(symbols) + 1) // 2
    top = HEIGHT - 66 - rows * _KEY_ROW
    easel.line([complex(_LEFT, top - 30), complex(_LEFT + _ROOM, top - 30)], GRID, 2)
    for index, (sample, meaning) in enumerate(symbols):
        at = complex(_LEFT + index // rows * _ROOM / 2, top + index % rows * _KEY_ROW)
        sample(at + 24)
        easel.text(meaning, at + _INDENT, 16, FAINT, room=_ROOM / 2 - _INDENT)
    easel.text(scale, complex(_LEFT, HEIGHT - 44), 16, FAINT)
    easel.text("Tallyho", complex(_LEFT + _ROOM, HEIGHT - 44), 18, FAINT, True, "rm")
