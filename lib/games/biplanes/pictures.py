"""How Biplanes shows a move, a round and a plane's barrels."""

# build: joins games.biplanes.screens

from __future__ import annotations

from engine.biplanes.odds import shot_ways
from engine.biplanes.rules import FLY, LEFT
from ui.icons import BARREL, DEGREES, LOST_BARREL
from ui.odds import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action
    from games.table import Table


def barrels(state: State, piece: int) -> str:
    left = state.hp[piece]
    lost = state.full_hp[piece] - left
    return BARREL * left + LOST_BARREL * lost if state.flying[piece] else "out"


def lettered(table: Table[State], piece: int) -> str:
    """Return a plane's letter, as it is printed on it, and its player's name."""
    letter, name = table.state.names[piece], table.name(piece)
    return name if name.endswith(" " + letter) else f"{letter}: {name}"


def in_words(move: Action) -> tuple[str, str]:
    """Return a move's direction and its distance, in words."""
    if move[0] != FLY:
        return "Barrel roll", "left" if move[1] == LEFT else "right"
    way = "Right" if move[1] > 0 else "Left" if move[1] else "Straight"
    return way, f"{abs(move[1])}{DEGREES}"


def this_round(state: State) -> str:
    limit = state.setup["rounds"]
    return f"Round {state.round}" + f" of {limit}" * bool(limit)


def hit_chance() -> str:
    ways = shot_ways()
    return percent(ways[1], sum(ways))
