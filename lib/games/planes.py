"""What the screens of Jets and Biplanes share."""

from __future__ import annotations

from games.radar import PANEL
from ui.canvas import BODY, FOOT, HEIGHT, WIDTH
from ui.icons import KEY_A, KEY_B
from ui.keys import A, B
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow


def panel(canvas: Canvas, text: str, top: int = BODY, bottom: int = FOOT) -> None:
    """Replace the words beside the radar."""
    canvas.fill(PANEL, top, WIDTH - PANEL, min(bottom, HEIGHT) - top, 0)
    canvas.prose(text, PANEL, top)


def accept_or_dispute(table: Table, piece: int) -> Flow:
    """End a screen that makes a call: go on, or let the table have the last word."""
    canvas = table.canvas
    canvas.text(KEY_B + "Dispute", PANEL, FOOT)
    canvas.right(KEY_A + "OK", FOOT)
    if (yield from wait_for(A, B)) == B:
        yield from table.visit("games.dispute", "dispute", piece)
