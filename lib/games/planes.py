"""What the screens of Jets and Biplanes share."""

from __future__ import annotations

from engine.actions import COLLIDE
from games.radar import PANEL
from ui.canvas import BODY, FOOT, HEIGHT, WIDTH
from ui.icons import KEY_A, KEY_B, TICK
from ui.keys import A, B
from ui.widgets import Menu, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow
    from ui.widgets import Row


def panel(canvas: Canvas, text: str, top: int = BODY, bottom: int = FOOT) -> None:
    """Replace the words beside the radar."""
    canvas.fill(PANEL, top, WIDTH - PANEL, min(bottom, HEIGHT) - top, 0)
    canvas.prose(text, PANEL, top)


def ask_collisions(table: Table, piece: int) -> Flow:
    """Which pieces the mover met, as a COLLIDE action; None if the player backs out."""
    state = table.state
    others = [other for other in state.pieces() if other != piece]
    if len(others) == 1:
        return COLLIDE, others[0]
    table.canvas.page(state.names[piece] + " collided with")
    rows: list[Row] = [state.names[other] for other in others] + ["Done"]
    menu = Menu(table.canvas, rows)
    met: set[int] = set()
    while True:
        chosen = yield from menu.pick()
        if chosen is None:
            return None
        if chosen == len(others):
            return (COLLIDE,) + tuple(sorted(met)) if met else None
        other = others[chosen]
        met ^= {other}
        rows[chosen] = state.names[other], TICK if other in met else ""
        menu.redraw_row()
        if met:
            menu.move(len(others) - chosen)


def accept_or_dispute(table: Table, piece: int) -> Flow:
    """End a screen that makes a call: go on, or let the table have the last word."""
    canvas = table.canvas
    canvas.text(KEY_B + "Dispute", PANEL, FOOT)
    canvas.right(KEY_A + "OK", FOOT)
    if (yield from wait_for(A, B)) == B:
        yield from table.visit("games.dispute", "dispute", piece)
