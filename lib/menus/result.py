"""The end of a match."""

from __future__ import annotations

from engine.game import NOBODY
from games import catalogue
from ui.canvas import FOOT, WIDTH
from ui.font import width
from ui.icons import LEFT_RIGHT
from ui.keys import RIGHT, A
from ui.widgets import Menu, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.referee import Referee
    from games.table import Table
    from ui.keys import Flow

_FANFARE = (523, 659, 784, 1047, 0, 784, 1047, 1047)


def result(table: Table, referee: Referee) -> Flow[bool]:
    """Returns whether the players want a rematch."""
    state, canvas = table.state, table.canvas
    banner, note = "A draw", counted(state.round, "round")
    if state.winner != NOBODY:
        banner = table.name(state.winner) + " wins!"
        if 2 * width(banner) > WIDTH:
            banner, note = table.name(state.winner), "The winner is"
    table.device.play_notes(_FANFARE)
    while True:
        canvas.page("Game over", note)
        canvas.banner(banner, 11)
        canvas.centre(_confession(*referee.confessions), 28)
        # The pointer starts where one more press of A cannot wipe the match.
        menu = Menu(canvas, ("Final status", "Rematch", "Home"), x=34, y=38)
        canvas.right(LEFT_RIGHT[1] + " Luck", FOOT)
        while (key := (yield from menu.keys())) not in (A, RIGHT):
            pass
        if key == RIGHT:
            yield from _luck(table, referee)
        elif menu.cursor:
            canvas.busy()
            return menu.cursor == 1
        else:
            with table.borrow():
                yield from catalogue.extras(table.setup.game).status(table)


def _luck(table: Table, referee: Referee) -> Flow:
    with table.borrow():
        from menus.luck import luck

        yield from luck(table, referee)


def _confession(undos: int, corrections: int, looks: int) -> str:
    parts = [counted(undos, "undo"), counted(corrections, "correction")]
    if looks:
        parts.append(counted(looks, "look"))
    if width(", ".join(parts)) > WIDTH:
        parts[1] = counted(corrections, "fix", "fixes")
    return ", ".join(parts)
