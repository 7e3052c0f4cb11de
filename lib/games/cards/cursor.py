"""Picking a space or a route on the card."""

from __future__ import annotations

from engine.card import SIDES
from games.cards.card_map import CardMap
from ui.canvas import FOOT, LINE, WIDTH
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import BACK, DOWN, LEFT, RIGHT, STEP, UP, A
from ui.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.card import Card
    from engine.cubes import Cubes
    from engine.game import Action
    from games.cards.card_map import Paths
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_OK = KEY_A + " OK"
_BEATS, _BEAT_MS = 10, 60  # of the pause at a forced move


def pick_route(
    canvas: Canvas,
    state: Cubes,
    routes: Sequence[Sequence[int]],
    describe: Callable[[int], str],
    ranks: Sequence[int] = (),
    used: Paths = (),
    may_leave: bool = False,
) -> Flow[int | None]:
    """Let the player pick a route, and return its index or None.

    The ends are underlined, and the card flips to follow.

    Of several, none is chosen at first. A direction then takes the least in rank that way.
    """
    card, ends = state.card, [route[-1] for route in routes]
    cursor = 0 if len(routes) == 1 else None
    card_map = _draw(canvas, state, routes[0][-1 if cursor == 0 else 0], ends, used)
    if cursor is None:
        canvas.footer(f"{UP_DOWN}{LEFT_RIGHT} Pick a space" + f"  {KEY_B} Back" * may_leave)
    else:
        card_map.point_at(routes[0])
        canvas.footer(describe(0), _OK)
    canvas.show()
    # Worked out while the player looks, so that a key has only to draw.
    overlay = Overlay(canvas, LINE, FOOT)
    captions = [describe(index) for index in range(len(routes))]
    order = _in_reading_order(card, ends)
    firsts = [_first(card, routes, ranks, key) for key in (UP, DOWN, LEFT, RIGHT)]
    while True:
        key = yield
        if key == A and cursor is not None:
            return cursor
        if key in BACK and may_leave:
            return None
        if key not in STEP or len(routes) == 1:
            continue
        old = cursor
        if old is None:
            cursor = firsts[key]
        else:
            overlay.wipe(*card_map.bounds(routes[old]))
            cursor = _next(card, ends, order, old, key)
        if card.sides[ends[cursor]] != card_map.side:
            card_map = _draw(canvas, state, ends[cursor], ends, used)
            overlay = Overlay(canvas, LINE, FOOT)
        card_map.point_at(routes[cursor])
        if old is None or captions[old] != captions[cursor]:
            canvas.show_part()
            canvas.footer(captions[cursor], _OK)


def _draw(canvas: Canvas, state: Cubes, space: int, ends: list[int], used: Paths) -> CardMap:
    """Draw the side of the card that has this space."""
    card_map = CardMap(canvas, state, state.card.sides[space], used)
    for end in ends:
        if end in card_map.spots and end not in state.at:
            x, y = card_map.spots[end]
            canvas.fill(x - 3, y + 5, 7, 1)
    return card_map


def _in_reading_order(card: Card, ends: list[int]) -> list[int]:
    places = sorted([(card.sides[to], card.x[to], card.y[to], at) for at, to in enumerate(ends)])
    return [place[-1] for place in places]


def _bearing(card: Card, start: int, end: int, key: int) -> tuple[int, int]:
    """Return how far a space lies from another in a key's direction, and across it."""
    along, across = (card.y, card.x) if key in (UP, DOWN) else (card.x, card.y)
    if card.sides[start] != card.sides[end]:  # exits point outward
        return (card.x[start] - WIDTH // 2) * STEP[key] * (along is card.x), 0
    return (along[end] - along[start]) * STEP[key], abs(across[end] - across[start])


def _first(card: Card, routes: Sequence[Sequence[int]], ranks: Sequence[int], key: int) -> int:
    merits = []
    for index, route in enumerate(routes):
        ahead, aside = _bearing(card, route[0], route[-1], key)
        if len(route) == 1:  # it comes from nowhere: take the furthest that way on this side
            ahead, aside = 1, -_bearing(card, routes[0][0], route[0], key)[0]
            aside += WIDTH * 2 * (card.sides[route[0]] != card.sides[routes[0][0]])
        merits.append((ahead <= 0, ranks[index] if ranks else 0, aside, index))
    return min(merits)[-1]


def _next(card: Card, ends: list[int], order: list[int], cursor: int, key: int) -> int:
    """Return where a key moves the cursor.

    Up and down go to the nearest that way; left and right go through all in order.
    """
    here, nearest = ends[cursor], []
    for index, end in enumerate(ends if key in (UP, DOWN) else ()):
        ahead, aside = _bearing(card, here, end, key)
        if ahead > 0:
            nearest.append((ahead + 2 * aside, index))
    if nearest:
        return min(nearest)[1]
    return order[(order.index(cursor) + STEP[key]) % len(ends)]


def take_only_way(
    table: Table[Cubes], action: Action, route: Sequence[int], caption: str, used: Paths = ()
) -> Flow:
    """Show for a moment a move that has no alternative, and make it. Any key ends the moment."""
    state, canvas, shown = table.state, table.canvas, table.last_shown
    if canvas.animates:
        CardMap(canvas, state, state.card.sides[route[-1]], used).point_at(route)
        canvas.footer("Only: " + caption)
        for frame in range(_BEATS):
            canvas.fill(0, FOOT - 1, WIDTH * (frame + 1) // _BEATS, 1)
            if (yield _BEAT_MS) is not None:
                break
    table.decide(action)
    table.last_shown = shown  # nobody has answered anything since


def pick_space(
    canvas: Canvas, state: Cubes, spaces: Sequence[int], verb: str, may_leave: bool = False
) -> Flow[int | None]:
    """Let the player pick one of these spaces. Return it, or None."""
    card = state.card

    def describe(index: int) -> str:
        space = spaces[index]
        return f"{verb} {card.letter(space)}, {SIDES[card.sides[space]]}"

    routes = [(space,) for space in spaces]
    chosen = yield from pick_route(canvas, state, routes, describe, may_leave=may_leave)
    return None if chosen is None else spaces[chosen]
