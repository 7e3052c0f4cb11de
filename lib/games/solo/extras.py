"""What the match menu needs from solo."""

from __future__ import annotations

from engine.actions import PASS, PLACE
from engine.cubes import BEAGLE, GO
from engine.solo.rules import CHANGE, KEEP, REROLL
from games.cards import extras as cube_extras
from games.cards.extras import adjustable, corrections, own_row, show_advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action
    from engine.solo.rules import State
    from games.table import Table
    from ui.keys import Flow

__all__ = ["adjustable", "corrections", "describe", "own_row", "show_hint", "status"]


def status(table: Table[State]) -> Flow:
    return cube_extras.status(table, table.state.used_paths())


def describe(table: Table[State], action: Action) -> str:
    return in_words(table.state, action)


def show_hint(table: Table[State], advise: Callable[[], Flow[Action]]) -> Flow:
    yield from point_out(table, table.state, (yield from advise()))


def point_out(table: Table[State], state: State, action: Action) -> Flow:
    if action[0] in (GO, PLACE):
        start = (state.at[BEAGLE],) * (action[0] == GO)
        yield from show_advice(table, state, start + action[1:2], state.used_paths())


def in_words(state: State, action: Action) -> str:
    verb, card = action[0], state.card
    if verb == PLACE:
        return "Start on a " + card.letter(action[1])
    if verb == GO:
        return f"Step to {card.letter(action[1])} with {action[2]}"
    if verb == CHANGE:
        return f"Turn {action[1]} to {action[2]}"
    if verb == REROLL:
        return "Reroll " + (" ".join(map(str, action[1:])) or "all")
    return {KEEP: "Keep the dice", PASS: "Leave the dice"}.get(verb, "")
