"""The menu behind a long B."""

from __future__ import annotations

from engine import load
from ui.widgets import choose, confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.keys import Flow

_LARGE = ("Hint", "Corrections", "Table tools")  # in code, and so in need of room


def match_menu(table: Table, cursor: int) -> Flow:
    """The row chosen, whether its flow is large, and the arguments for `visit`; or None."""
    device, game = table.device, table.setup.game
    extras = f"games.{game}.extras"
    doors: list[tuple] = [
        ("Undo", "menus.undo", "undo", table),
        ("Status", extras, "status", table),
    ]
    if _can_hint(table):
        doors.insert(0, ("Hint", "menus.hint", "hint", table))
    if not table.state.over:
        doors += [(label, extras, flow, table) for label, flow in load("games." + game).MENU_ROWS]
        doors.append(("Corrections", "menus.corrections", "corrections", table))
    doors += [
        ("History", "menus.history", "history", table),
        ("Rules", "tools.rules", "rules", device, game),
        ("Table tools", "tools.menu", "tools", device),
        ("Settings", "menus.preferences", "preferences", device),
    ]
    rows = [door[0] for door in doors] + ["Quit to home"]
    chosen = yield from choose(table.canvas, "Match menu", rows, cursor)
    if chosen is None:
        return None
    if chosen < len(doors):
        return chosen, rows[chosen] in _LARGE, doors[chosen][1:]
    ask = "This match is not being saved."
    if not device.store.locked or (
        yield from confirm(table.canvas, "Quit", ask, "Stay", "Quit anyway")
    ):
        table.leave()
    return None


def _can_hint(table: Table) -> bool:
    """When a human must decide, and plays against the device or alone."""
    state = table.state
    if state.over or not state.tracked or state.dice_due() or not table.is_human(state.turn):
        return False
    if getattr(state, "overruled", False):  # the players are to make a call, not a choice
        return False
    alone = len(load("games." + table.setup.game).SEATS) == 1
    return (alone or table.humans() < len(state.players)) and bool(state.round or state.choices())
