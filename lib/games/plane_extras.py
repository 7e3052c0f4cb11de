"""What the match menu needs from both Jets and Biplanes."""

from __future__ import annotations

from games.radar import PANEL, Radar
from ui.canvas import BODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shell.table import Table
    from ui.keys import Flow


def adjustable(table: Table) -> tuple[str, list[tuple[int, str, int, int]]]:
    """What ADJUST sets, and each piece that it can set as (piece, name, value, most)."""
    state = table.state
    return "HP", [(at, state.names[at], state.hp[at], state.full_hp[at]) for at in state.pieces()]


def corrections(table: Table) -> list[tuple[str, Callable[[Table], Flow]]]:
    if not table.state.tracked:
        return []
    return [
        ("Nudge a piece", lambda table: table.visit("games.positioning", "nudge")),
        ("Overrule the last call", lambda table: table.visit("games.dispute", "overrule")),
    ]


def show_radar(table: Table) -> Flow:
    state = table.state
    if state.tracked:
        table.canvas.page("The whole table")
        Radar(table.canvas, state, ((0, 0), (state.width, state.depth)))
        size = f"{table.setup['table width']} x {table.setup['table depth']} mm"
        table.canvas.prose(size + ", as player A sees it", PANEL, BODY)
        yield
