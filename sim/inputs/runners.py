"""Whether a mission's runners can reach the edge that they must escape by."""

from collections.abc import Iterator
from itertools import chain

from engine.geometry import MM, TOUCH, rotate
from engine.jets.flight import fly
from engine.jets.phases import ESCAPE
from engine.jets.scenario import piece_names
from engine.setup import Setup

_FORWARD = (0, 180, 90, 270)  # by player, the heading towards the far edge
_MOST_MOVES = 200


def late_runners(setup: Setup) -> Iterator[str]:
    """Yield a sentence about each runner that is too slow, even with nothing in its way."""
    for piece in sorted({goal[2] for goal in setup.goals if goal[1] == ESCAPE}):
        name, moves = piece_names(setup)[piece], fewest_moves(setup, piece)
        if moves is None:
            yield f"{name} cannot escape: its dial never takes it to the far edge"
        elif 0 < setup["rounds"] < moves:
            yield (
                f"{name} cannot escape in time: it needs at least {moves} rounds "
                f"to reach the far edge, and the match has {setup['rounds']}"
            )


def fewest_moves(setup: Setup, piece: int) -> int | None:
    """Return how soon the piece can pass its far edge in an empty sky, or None if it never can."""
    owner = [player for player, squad in enumerate(setup.squads) for _ in squad][piece]
    dial = list(chain(*setup.squads))[piece].dial
    length = setup["table depth" if owner < 2 else "table width"] * MM
    half, is_curved = setup["base"] * MM // 2, setup["turns"] == "curved"

    def nose(heading: int) -> int:
        """Return how far the base reaches beyond its centre."""
        return sum(map(abs, rotate(0, half, heading)))

    # By heading, counted from straight at that edge: the furthest that its centre can have come.
    furthest = {heading: setup["zone"] * MM - nose(heading) for heading in range(0, 360, 45)}
    for fixed, x, y, heading in setup.starts:
        if fixed == piece:
            furthest = {(heading - _FORWARD[owner]) % 360: (y, length - y, x, length - x)[owner]}
    for moves in range(1, _MOST_MOVES + 1):
        ends = [
            fly((0, come, heading), maneuver, half, is_curved)
            for heading, come in furthest.items()
            for maneuver in dial
        ]
        furthest = {heading: come for _, come, heading in sorted(ends, key=lambda end: end[1])}
        if any(come + nose(heading) - length >= TOUCH for heading, come in furthest.items()):
            return moves
    return None
