"""How a side can win, in words: for a briefing, Status, `check` and a mission's sheet."""

from __future__ import annotations

from engine.jets.phases import DESTROY, ESCAPE, HOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.setup import Setup

_GOAL_EDGES = ("far", "near", "right", "left")  # as A sees them, by the escaping fighter's owner


def ways_to_win(setup: Setup, side: int, names: Sequence[str]) -> list[str]:
    """Return its goals, and then the ways that every match has. `names` are the pieces'."""
    owners = [player for player, squad in enumerate(setup.squads) for _ in squad]
    ways, last_round = [], f"when round {setup['rounds']} ends"
    for goal in setup.goals:
        listed = " and ".join([names[piece] for piece in goal[2:]])
        if goal[1] == DESTROY:
            way = f"destroy {listed}"
        elif goal[1] == ESCAPE:
            way = f"fly {listed} off the {_GOAL_EDGES[owners[goal[2]]]} edge"
        else:
            way = f"have a fighter flying {last_round}"
        if setup.teams[goal[0]] == side and way not in ways:
            ways.append(way)
    if setup["rounds"] and all(goal[1] != HOLD for goal in setup.goals):
        ways.append(f"have the most HP {last_round}")
    return ways + ["be the last side flying"]
