"""One side of the card on the screen."""

from __future__ import annotations

from engine.cubes import BEAGLE, NOWHERE
from ui.canvas import FOOT, LINE, WIDTH
from ui.icons import BONE, MUSTACHE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.cubes import Cubes
    from ui.canvas import Canvas

    Paths = Sequence[tuple[int, int]]  # each by its two spaces, the lesser first

_MARKS = ("", BONE, MUSTACHE)
_CORNERS = ((-7, -7), (6, 4))  # of a bracket, each way: where its thin arm starts, and its long
_LEFT, _TOP, _RIGHT, _BOTTOM = 10, 16, 117, 48  # of the spaces' centres


class CardMap:
    """The Beagle's cube is solid and the Baron's hollow. An arrow is an exit."""

    def __init__(self, canvas: Canvas, state: Cubes, side: int, used: Paths = ()) -> None:
        """Draw one side of the card. The `used` paths are thick, and without their marks."""
        self._canvas, self._state, self.side = canvas, state, side
        card = state.card
        spaces = [space for space, on in enumerate(card.sides) if on == side]
        xs = _spread([card.x[space] for space in spaces], _LEFT, _RIGHT)
        ys = _spread([card.y[space] for space in spaces], _TOP, _BOTTOM)
        self.spots = spots = {space: (x, y) for space, x, y in zip(spaces, xs, ys)}
        canvas.wipe(0, LINE, WIDTH, FOOT - LINE)
        marks = []
        for space, (x, y) in spots.items():
            for end, mark in zip(card.links[space], card.marks[space]):
                if end < space and end in spots:
                    continue
                to_x, to_y = self._path(space, end)
                if used and (min(space, end), max(space, end)) in used:
                    across = int(to_y != y)
                    for aside in (-1, 1):
                        dx, dy = aside * across, aside * (1 - across)
                        canvas.line(x + dx, y + dy, to_x + dx, to_y + dy)
                elif mark and end in spots:
                    marks.append(((x + to_x) // 2, (y + to_y) // 2, mark))
                elif mark:  # an exit's arrow is too short to carry it
                    marks.append((to_x + (3 if to_x < x else -3), y + (7 if y < 32 else -7), mark))
        for x, y, mark in sorted(marks):
            canvas.stamp(_MARKS[mark], x, y)
        for space in spaces:
            self._draw_space(space)

    def point_at(self, route: Sequence[int]) -> None:
        """Bracket the last space of a route, and bead its paths."""
        canvas, spots = self._canvas, self.spots
        for start, end in zip(route, route[1:]):
            if start in spots and end in spots:
                (x, y), (to_x, to_y) = spots[start], spots[end]
                for part in (3, 7):  # beads on either side of a mark
                    canvas.fill(
                        x + (to_x - x) * part // 10 - 1, y + (to_y - y) * part // 10 - 1, 3, 3
                    )
        x, y = spots[route[-1]]
        for thin_x, long_x in _CORNERS:
            for thin_y, long_y in _CORNERS:
                canvas.fill(x + long_x, y + thin_y, 4, 2)
                canvas.fill(x + thin_x, y + long_y, 2, 4)

    def bounds(self, route: Sequence[int]) -> tuple[int, int, int, int]:
        """Return the corners of all that `point_at` draws."""
        xs, ys = zip(*[self.spots[space] for space in route if space in self.spots])
        return min(xs) - 7, min(ys) - 7, max(xs) + 8, max(ys) + 8

    def _path(self, space: int, end: int) -> tuple[int, int]:
        """Draw a path, and return its far end."""
        x, y = self.spots[space]
        if end in self.spots:
            to_x, to_y = self.spots[end]
        else:
            out = -1 if x < WIDTH // 2 else 1
            to_x, to_y = x + 10 * out, y
            self._canvas.line(to_x, y, to_x - 2 * out, y - 2)
            self._canvas.line(to_x, y, to_x - 2 * out, y + 2)
        self._canvas.line(x, y, to_x, to_y)
        return to_x, to_y

    def _draw_space(self, space: int) -> None:
        canvas, at = self._canvas, self._state.at
        (x, y), letter = self.spots[space], self._state.card.letter(space)
        if space == at[1 - BEAGLE]:
            canvas.frame(x - 6, y - 6, 13, 13)
        canvas.fill(x - 4, y - 4, 9, 9, int(space == at[BEAGLE]))
        canvas.stamp(letter, x, y, int(space != at[BEAGLE]))


def _spread(values: list[int], least: int, most: int) -> list[int]:
    low, span = min(values), max(values) - min(values)
    if not span:
        return [(least + most) // 2] * len(values)
    return [least + (value - low) * (most - least) // span for value in values]


def draw_card(canvas: Canvas, state: Cubes, used: Paths = ()) -> CardMap:
    """Draw the side of the card that the Beagle is on."""
    at = state.at[BEAGLE]
    return CardMap(canvas, state, 0 if at == NOWHERE else state.card.sides[at], used)
