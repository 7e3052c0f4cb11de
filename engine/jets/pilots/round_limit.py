"""What a round limit means to the Jets ace: a side that would win on time has no need to fight."""

# build: joins engine.jets.ace

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.jets.pilots.forecast import Rows
    from engine.jets.rules import State

_HOME_STRETCH = 2  # rounds: an ace that plays safe for much longer loses its lead


def has_lead_to_nurse(view: State, piece: int) -> bool:
    """Return whether its side has the most HP on its fighters, with little time left."""
    if view.setup["rounds"] - view.round >= _HOME_STRETCH:
        return False
    totals = [0] * len(view.players)
    for other in view.pieces():
        if view.fighters[other].dial:
            totals[view.sides[other]] += view.hp[other]
    return totals.pop(view.sides[piece]) > max(totals)


def play_safe(fights: list[tuple[Rows, Rows]]) -> Generator[None, None, None]:
    """Rewrite the payoffs: cut our gains to a third, and subtract the enemy's."""
    for ours, theirs in fights:
        for at, their_gains in enumerate(theirs):
            yield
            for foe_at, gain in enumerate(their_gains):
                ours[foe_at][at] = ours[foe_at][at] // 3 - gain
