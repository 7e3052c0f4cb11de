"""What the match menu needs from solo."""

from __future__ import annotations

from engine.actions import PASS, PLACE
from engine.cubes import GO
from engine.solo.rules import CHANGE, KEEP, REROLL
from games.cardmap import LETTERS
from games.cube_extras import adjustable, corrections, own_row, show_hint, status
from games.solo.hand import small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.solo.rules import State
    from games.table import Table

__all__ = ["adjustable", "corrections", "describe", "own_row", "show_hint", "status"]


def describe(table: Table[State], action: Action) -> str:
    verb, card = action[0], table.state.card
    if verb == PLACE:
        return "Start on a " + LETTERS[card.labels[action[1]]]
    if verb == GO:
        return f"Step to {LETTERS[card.labels[action[1]]]} with {action[2]}"
    if verb == CHANGE:
        return f"Turn {action[1]} to {action[2]}"
    if verb == REROLL:
        return "Reroll " + (small(action[1:]) or "all")
    return {KEEP: "Keep the dice", PASS: "Pass"}.get(verb, "")
