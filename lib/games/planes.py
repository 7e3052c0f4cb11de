"""What the screens of Jets and Biplanes share."""

from __future__ import annotations

from games.radar import PANEL
from ui.canvas import BODY, FOOT, HEIGHT, WIDTH
from ui.icons import KEY_A, KEY_B
from ui.keys import A, B
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.planes import Planes
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow


def panel(canvas: Canvas, text: str, top: int = BODY, bottom: int = FOOT) -> None:
    """Replace the words beside the radar."""
    canvas.wipe(PANEL, top, WIDTH - PANEL, min(bottom, HEIGHT) - top)
    canvas.prose(text, PANEL, top)


def accept_or_dispute(table: Table[Planes], piece: int) -> Flow[bool]:
    """End a screen that makes a call. Returns whether the players let it stand at once."""
    canvas = table.canvas
    canvas.text(KEY_B + "Dispute", PANEL, FOOT)
    canvas.right(KEY_A + "OK", FOOT)
    if (yield from wait_for(A, B)) == A:
        return True
    with table.borrow():
        from games.dispute import dispute

        yield from dispute(table, piece)
    return False


def deploy(table: Table[Planes], turn: int) -> Flow:
    with table.borrow():
        from games.placing import deploy

        yield from deploy(table, turn)


def show_placed(table: Table[Planes], piece: int) -> Flow:
    with table.borrow():
        from games.placing import show_placed

        yield from show_placed(table, piece)
