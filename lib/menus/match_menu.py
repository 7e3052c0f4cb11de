"""The menu behind a long B."""

from __future__ import annotations

from engine import load
from shell.modules import visit
from ui.widgets import choose, confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.keys import Flow


def match_menu(table: Table) -> Flow:
    device, game, state = table.device, table.setup.game, table.state
    extras = f"games.{game}.extras"
    doors: list[tuple] = [
        ("Undo", "menus.undo", "undo", table),
        ("Status", extras, "status", table),
    ]
    if _can_hint(table):
        doors.insert(0, ("Hint", "menus.hint", "hint", table))
    if not state.over:
        doors += [row + (table,) for row in getattr(table.screens, "MENU_ROWS", ())]
        doors.append(("Corrections", "menus.corrections", "corrections", table))
    doors += [
        ("History", "menus.history", "history", table),
        ("Rules", "tools.rules", "rules", device, game),
        ("Table tools", "tools.menu", "tools", device),
        ("Settings", "menus.preferences", "preferences", device),
    ]
    rows, chosen = [door[0] for door in doors] + ["Quit to home"], 0
    # Back to the match as soon as something has changed it.
    while table.state is state:
        chosen = yield from choose(table.canvas, "Match menu", rows, chosen)
        if chosen is None:
            return
        if chosen == len(doors):
            ask = "This match is not being saved."
            table.leaving = not device.store.locked or (
                yield from confirm(table.canvas, "Quit", ask, "Stay", "Quit anyway")
            )
            return
        yield from visit(*doors[chosen][1:])
        if rows[chosen] == "Hint":
            return


def _can_hint(table: Table) -> bool:
    """When a human must decide, and plays against the device or alone."""
    state = table.state
    if state.over or not state.tracked or state.dice_due() or not table.is_human(state.turn):
        return False
    alone = len(load("games." + table.setup.game).SEATS) == 1
    return (alone or table.humans() < len(state.players)) and bool(state.round or state.choices())
