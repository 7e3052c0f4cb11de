"""Disputing the device's call, since the miniatures have the last word."""

from __future__ import annotations

from ui.widgets import choose, confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.planes import Planes
    from games.table import Table
    from ui.keys import Flow


def dispute(
    table: Table[Planes], piece: int, call: str = "", other_row: tuple[str, ...] = ()
) -> Flow[bool]:
    """Offer the ways to put the last move's call right. Return whether `other_row` was chosen."""
    state, rows = table.state, ("The call stands", "Overrule the call", "Nudge a piece")
    chosen = yield from choose(table.canvas, "The table says otherwise", rows + other_row, ask=call)
    if chosen == 1:
        yield from overrule(table)
    elif chosen == 2:
        yield from _nudge_and_call_again(table, piece)
    if table.state is state:
        table.repeat_report()
    return chosen == len(rows)


def overrule(table: Table[Planes]) -> Flow:
    if table.since_last_call() is None:
        yield from message(table.canvas, "Overrule", "The device did not call the last move.")
        return
    if (yield from _may_go_back(table, "Overrule")):
        table.overrule()


def _nudge_and_call_again(table: Table[Planes], piece: int) -> Flow:
    from games.planes.positioning import ask_for_nudge, nudge

    if table.since_last_call() is None:  # the move has gone with the early history
        yield from nudge(table, piece)
        return
    action = yield from ask_for_nudge(table, table.as_landed(), piece)
    if action and (yield from _may_go_back(table, "Nudge")):
        table.overrule(action)


def _may_go_back(table: Table[Planes], verb: str) -> Flow[bool]:
    ask = "This takes back all that came after the last move."
    return not table.since_last_call() or (
        yield from confirm(table.canvas, verb, ask, "Leave it", verb)
    )
