"""One side of the card on the screen, and picking a space or a route on it."""

from __future__ import annotations

from engine.cubes import BEAGLE, NOWHERE
from ui.canvas import WIDTH
from ui.icons import BONE, KEY_A, LEFT_RIGHT, MUSTACHE
from ui.keys import BACK, STEP, A
from ui.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.cubes import Cubes
    from ui.canvas import Canvas
    from ui.keys import Flow

LETTERS = " 123456CREO"  # by label
_MARKS = ("", BONE, MUSTACHE)
_LEFT, _TOP, _RIGHT, _BOTTOM = 10, 16, 117, 48  # of the spaces' centres


class CardMap:
    """The Beagle's cube is solid and the Baron's hollow. An arrow off the card is an exit."""

    def __init__(self, canvas: Canvas, state: Cubes, side: int) -> None:
        self._canvas, self._state, self.side = canvas, state, side
        card = state.card
        spaces = [space for space, on in enumerate(card.sides) if on == side]
        xs = _spread([card.x[space] for space in spaces], _LEFT, _RIGHT)
        ys = _spread([card.y[space] for space in spaces], _TOP, _BOTTOM)
        self._spots = spots = {space: (x, y) for space, x, y in zip(spaces, xs, ys)}
        canvas.wipe(0, 9, WIDTH, 47)
        marks = []
        for space, (x, y) in spots.items():
            for end, mark in zip(card.links[space], card.marks[space]):
                if end < space and end in spots:
                    continue
                to_x, to_y = self._path(space, end)
                if mark:
                    marks.append(((x + to_x) // 2, (y + to_y) // 2, mark))
        for x, y, mark in sorted(marks):
            canvas.stamp(_MARKS[mark], x, y)
        for space in spaces:
            self._draw_space(space)
        self._overlay: Overlay | None = None

    def point_at(self, route: Sequence[int]) -> None:
        """Bracket the last space of a route and thicken its paths, in place of the last one."""
        canvas, spots = self._canvas, self._spots
        if self._overlay is None:
            self._overlay = Overlay(canvas, 0, 9, WIDTH - 1, 55)
        overlay = self._overlay
        overlay.wipe()
        for start, end in zip(route, route[1:]):
            if start in spots and end in spots:
                (x, y), (to_x, to_y) = spots[start], spots[end]
                for part in (3, 7):  # beads on either side of a mark
                    canvas.fill(
                        x + (to_x - x) * part // 10 - 1, y + (to_y - y) * part // 10 - 1, 3, 3
                    )
                overlay.cover(x - 1, y - 1, x + 1, y + 1)
        x, y = spots[route[-1]]
        for corner_x, corner_y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            canvas.line(x + 7 * corner_x, y + 7 * corner_y, x + 4 * corner_x, y + 7 * corner_y)
            canvas.line(x + 7 * corner_x, y + 7 * corner_y, x + 7 * corner_x, y + 4 * corner_y)
        overlay.cover(x - 7, y - 7, x + 7, y + 7)

    def _path(self, space: int, end: int) -> tuple[int, int]:
        """Draw a path, and return its far end."""
        x, y = self._spots[space]
        if end in self._spots:
            to_x, to_y = self._spots[end]
        else:
            out = -1 if x < WIDTH // 2 else 1
            to_x, to_y = x + 10 * out, y
            self._canvas.line(to_x, y, to_x - 2 * out, y - 2)
            self._canvas.line(to_x, y, to_x - 2 * out, y + 2)
        self._canvas.line(x, y, to_x, to_y)
        return to_x, to_y

    def _draw_space(self, space: int) -> None:
        canvas, at = self._canvas, self._state.at
        (x, y), letter = self._spots[space], LETTERS[self._state.card.labels[space]]
        if space == at[1 - BEAGLE]:
            canvas.frame(x - 6, y - 6, 13, 13)
        canvas.fill(x - 4, y - 4, 9, 9, int(space == at[BEAGLE]))
        canvas.stamp(letter, x, y, int(space != at[BEAGLE]))


def _spread(values: list[int], least: int, most: int) -> list[int]:
    low, span = min(values), max(values) - min(values)
    if not span:
        return [(least + most) // 2] * len(values)
    return [least + (value - low) * (most - least) // span for value in values]


def draw_card(canvas: Canvas, state: Cubes) -> CardMap:
    """The side that the Beagle is on."""
    at = state.at[BEAGLE]
    return CardMap(canvas, state, 0 if at == NOWHERE else state.card.sides[at])


def pick_route(
    canvas: Canvas,
    state: Cubes,
    routes: Sequence[Sequence[int]],
    describe: Callable[[int], str],
    cursor: int = 0,
    may_leave: bool = False,
) -> Flow[int | None]:
    """The index of a route, or None. The card flips to the side where each one ends."""
    card_map = None
    while True:
        side = state.card.sides[routes[cursor][-1]]
        if card_map is None or card_map.side != side:
            card_map = CardMap(canvas, state, side)
        card_map.point_at(routes[cursor])
        canvas.show_part()
        canvas.footer(describe(cursor), (LEFT_RIGHT + " ") * (len(routes) > 1) + KEY_A)
        key = None
        while key not in STEP:
            key = yield
            if key == A:
                return cursor
            if key in BACK and may_leave:
                return None
        cursor = (cursor + STEP[key]) % len(routes)


def in_reading_order(state: Cubes, space: int) -> int:
    """A sort key that makes the right key move right."""
    card = state.card
    return card.sides[space] << 24 | card.x[space] << 16 | card.y[space] << 8 | space


def pick_space(
    canvas: Canvas, state: Cubes, spaces: Sequence[int], verb: str, may_leave: bool = False
) -> Flow[int | None]:
    """One of these spaces, or None."""
    spaces = sorted(spaces, key=lambda space: in_reading_order(state, space))
    card = state.card

    def describe(index: int) -> str:
        side = "back" if card.sides[spaces[index]] else "front"
        return f"{verb} {LETTERS[card.labels[spaces[index]]]}, {side}"

    routes = [(space,) for space in spaces]
    chosen = yield from pick_route(canvas, state, routes, describe, 0, may_leave)
    return None if chosen is None else spaces[chosen]
