"""What the match menu needs from solo."""

from __future__ import annotations

from engine.actions import PASS, PLACE
from engine.card import SIDES
from engine.cubes import GO
from engine.solo.rules import CHANGE, KEEP, REROLL
from games.cardmap import LETTERS
from games.cube_extras import adjustable, corrections, status
from games.solo.hand import small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from shell.table import Table

__all__ = ["adjustable", "corrections", "describe", "status"]


def describe(table: Table, action: Action) -> str:
    verb, card = action[0], table.state.card
    if verb == PLACE:
        across = ("left", "middle", "right")[card.x[action[1]] // 43]
        side = SIDES[card.sides[action[1]]]
        return f"Start on the {LETTERS[card.labels[action[1]]]}, {side} {across}"
    if verb == GO:
        return f"Step to {LETTERS[card.labels[action[1]]]} with {action[2]}"
    if verb == CHANGE:
        return f"Turn {action[1]} to {action[2]}"
    if verb == REROLL:
        return "Reroll " + (small(action[1:]) or "all")
    return {KEEP: "Keep the dice", PASS: "Pass"}.get(verb, "")
