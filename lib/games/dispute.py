"""When the table says otherwise: the miniatures have the last word on a call."""

from __future__ import annotations

from engine.actions import OVERRULE
from ui.widgets import choose, confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.keys import Flow


def dispute(table: Table, piece: int) -> Flow:
    news, rows = table.news, ("The call stands", "Overrule the call", "Nudge a piece")
    chosen = yield from choose(table.canvas, "The table says otherwise", rows)
    if chosen == 1:
        yield from overrule(table)
    elif chosen == 2:
        yield from table.visit("games.positioning", "nudge", piece)
    if news and table.news is news:  # nothing was changed: an equal one shows the call again
        table.news = (news[0], news[1], news[2])


def overrule(table: Table) -> Flow:
    """Make the last move again, with the players stating its calls."""
    match = table.match
    index = table.last(*table.state.MOVES)
    before = None if index is None else match.state_at(index)
    if index is None or not (before and before.tracked):
        yield from message(table.canvas, "Overrule", "The device did not call the last move.")
        return
    move, rolled = match.log[index], match.reveals_since(index + 1)
    if index + 1 < len(match.log):
        ask = "This takes back all that came after the last move."
        if not (yield from confirm(table.canvas, "Overrule", ask, "Leave it", "Overrule")):
            return
    table.rewind(index, rolled)
    if not table.state.overruled:
        table.play((OVERRULE,))
    table.play(move)
