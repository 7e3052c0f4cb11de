"""The ways that a cube can travel in the duel."""

# build: move refusals
# build: joins engine.baron.rules

from __future__ import annotations

from engine import Refused
from engine.card import BONE, MUSTACHE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.card import Card

    Route = tuple[int, ...]  # every space entered

RIVAL_MARK = (MUSTACHE, BONE)  # by player


def routes(
    card: Card, start: int, rival: int, length: int, mark: int, reserve: int
) -> Iterator[tuple[Route, int]]:
    """Yield each legal route of this length, and how often it crosses the rival's mark."""
    sides = card.sides
    unfinished: list[tuple[Route, int]] = [((start,), 0)]
    while unfinished:
        trail, cost = unfinished.pop()
        here = trail[-1]
        for end, crossed in zip(card.links[here], card.marks[here]):
            total = cost + (crossed == mark)
            second_exit = sides[end] != sides[here] != sides[start]
            if total > reserve or second_exit or end in trail:
                continue
            if len(trail) == length:
                yield trail[1:] + (end,), total
            elif end != rival:
                unfinished.append((trail + (end,), total))


def route_cost(card: Card, start: int, rival: int, route: Sequence[int], mark: int) -> int:
    """Count the rival's marks on a route. Refuse a route that is not legal."""
    cost = exits = 0
    trail = [start]
    for space in route:
        here = trail[-1]
        crossed = card.mark_between(here, space)
        if crossed is None:
            raise Refused(f"no path joins {card.names[here]} and {card.names[space]}")
        if space in trail:
            raise Refused(f"a route cannot visit {card.names[space]} twice")
        if here == rival and here != start:
            raise Refused("a route cannot pass through the rival")
        cost += crossed == mark
        exits += card.sides[here] != card.sides[space]
        trail.append(space)
    if exits > 1:
        raise Refused("a route may take only one exit")
    return cost


def nearest_with(card: Card, start: int, number: int) -> list[int]:
    """List the nearest spaces with this number on start's side, where a ruse can end."""
    distances = card.distances(start)
    spaces = [space for space, label in enumerate(card.labels) if label == number]
    least = min(distances[space] for space in spaces)
    return [space for space in spaces if distances[space] == least]
