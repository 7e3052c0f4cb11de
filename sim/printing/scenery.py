"""The rest of Advanced Jets' pieces: clouds, peaks, and marks for the shots that a weapon has."""

from collections import Counter
from collections.abc import Iterable

from engine.geometry import MM
from engine.jets.arms import WEAPONS
from engine.jets.phases import CLOUD
from engine.jets.scenario import TERRAIN
from engine.setup import Setup
from sim.printing import art
from sim.printing.fighters import Flown
from sim.printing.kit import WIDTH, Piece
from sim.printing.pen import BLUE, BROWN, CUT, GREY, Pen, solid, tint

_MARK_WIDTH, _MARK_HEIGHT = 20, 14
_EFFECTS = ("One more defence die", "End here: lose 1 HP, and no shot")


def terrain_for(setups: Iterable[Setup]) -> list[Piece]:
    """Return enough squares for any one of these matches at a time, the largest first."""
    needed = Counter[tuple[float, int]]()
    for setup in setups:
        needed |= Counter((side / MM, kind) for kind, _, _, side in setup.terrain)
    squares = sorted(needed.elements(), reverse=True)
    return [piece for side, kind in squares for piece in _square(kind, side)]


def draw_terrain(pen: Pen, kind: int, side: float) -> None:
    """Draw a cloud or a peak about the origin."""
    colour = BLUE if kind == CLOUD else BROWN
    pen.box(-side / 2, -side / 2, side, side, solid(tint(colour, 0.07)))
    with pen.at(0, 0.06 * side):
        (art.cloud if kind == CLOUD else art.peak)(pen, 0.62 * side, colour)


def ammunition(flown: Flown, weapon: int) -> list[Piece]:
    """Return a mark for each of a weapon's shots, and none if it never runs out."""

    def draw(pen: Pen) -> None:
        pen.box(0, 0, _MARK_WIDTH, _MARK_HEIGHT, CUT, corner=2)
        with pen.at(_MARK_WIDTH / 2, 9.5, 90):
            art.missile(pen, 15, flown.colour)
        label = f"{flown.name} {WEAPONS[weapon].name}".strip()
        pen.text(_MARK_WIDTH / 2, 3.5, label, 7, flown.colour, bold=True, room=_MARK_WIDTH - 2)

    return [Piece(_MARK_WIDTH, _MARK_HEIGHT, draw)] * WEAPONS[weapon].shots


def _square(kind: int, side: float) -> list[Piece]:
    """Return a square of terrain, in quarters if it is wider than the page."""
    is_whole = side <= WIDTH
    size = side if is_whole else side / 2
    name = f"{TERRAIN[kind].capitalize()}, {side:g} mm" + ": a quarter of it" * (not is_whole)

    def draw(pen: Pen) -> None:
        with pen.at(size / 2, size / 2):
            draw_terrain(pen, kind, size)
            points = min(14, size / 5)
            pen.text(0, -0.3 * size, name, points, bold=True, room=0.9 * size)
            pen.text(
                0, -0.3 * size - points / 2, _EFFECTS[kind], points * 0.7, GREY, room=0.9 * size
            )
        pen.box(0, 0, size, size, CUT)

    return [Piece(size, size, draw)] * (1 if is_whole else 4)
