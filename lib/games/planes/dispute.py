"""Disputing the device's call, since the miniatures have the last word."""

from __future__ import annotations

from ui.widgets import choose, confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.planes import Planes
    from games.table import Table
    from ui.keys import Flow


def dispute(table: Table[Planes], piece: int) -> Flow:
    state, rows = table.state, ("The call stands", "Overrule the call", "Nudge a piece")
    chosen = yield from choose(table.canvas, "The table says otherwise", rows)
    if chosen == 1:
        yield from overrule(table)
    elif chosen == 2:
        from games.planes.positioning import nudge

        yield from nudge(table, piece)
    if table.state is state:
        table.repeat_report()


def overrule(table: Table[Planes]) -> Flow:
    since = table.since_last_call()
    if since is None:
        yield from message(table.canvas, "Overrule", "The device did not call the last move.")
        return
    ask = "This takes back all that came after the last move."
    if not since or (yield from confirm(table.canvas, "Overrule", ask, "Leave it", "Overrule")):
        table.overrule()
