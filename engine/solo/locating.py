"""Turns a table match into a tracked one for a hint, once its player says where they have been."""

from __future__ import annotations

from engine.cubes import BEAGLE
from engine.solo.rules import ON_ARRIVAL, STEPPING, WALKING, path_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from engine.solo.rules import State


def located(state: State, card: Card, trail: list[int], has_just_arrived: bool) -> State:
    """Return a copy on this card. `trail` is this round's spaces, from the latest back."""
    view = state.copy()
    view.card, view.tracked, view.at[BEAGLE] = card, 1, trail[0]
    view.walked = _walked(trail)
    if view.phase == WALKING:
        label = card.labels[trail[0]] if has_just_arrived else 0
        view.phase = ON_ARRIVAL.get(label, STEPPING)
    return view


def origins(card: Card, trail: list[int], face: int) -> list[int]:
    """List the spaces that can come before a trail, and that this face (0 for any) fits."""
    spaces = list(range(len(card.labels)))
    if trail:
        here, walked = trail[-1], _walked(trail)
        spaces = [end for end in card.links[here] if path_key(here, end) not in walked]
    return [space for space in spaces if not face or card.fits(space, face)]


def _walked(trail: list[int]) -> list[int]:
    return [path_key(*path) for path in zip(trail, trail[1:])]
