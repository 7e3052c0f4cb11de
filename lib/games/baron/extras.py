"""What the match menu needs from the duel."""

from __future__ import annotations

from engine.actions import FIRE, MOVE, PLACE
from engine.cubes import END, GO
from games.cards.extras import adjustable, corrections, own_row, show_advice, status
from ui.icons import TOWARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.baron.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow

__all__ = ["adjustable", "corrections", "describe", "own_row", "show_hint", "status"]


def describe(table: Table[State], action: Action) -> str:
    if action[0] in (GO, PLACE):
        return "Go " + TOWARD.join([table.state.card.letter(at) for at in action[1:]])
    return {FIRE: "Fire", MOVE: "Move", END: "End the turn"}.get(action[0], "")


def show_hint(table: Table[State], advise: Callable[[], Flow[Action]]) -> Flow:
    state, action = table.state, (yield from advise())
    if action[0] in (GO, PLACE):
        start = (state.at[state.turn],) * (action[0] == GO)
        yield from show_advice(table, state, start + action[1:])
