"""The end of a match."""

from __future__ import annotations

from engine.game import NOBODY
from games import catalogue
from ui.canvas import WIDTH
from ui.font import width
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
    banner = "A draw" if state.winner == NOBODY else state.players[state.winner] + " wins!"
    while True:
        canvas.page("Game over", counted(state.round, "round"))
        canvas.banner(banner, 11)
        canvas.centre(_confession(*referee.confessions), 28)
        table.device.play_notes(_FANFARE)
        # The pointer starts where one more press of A cannot wipe the match.
        chosen = yield from Menu(canvas, ("Final status", "Rematch", "Home"), x=34, y=38).choice()
        if chosen:
            canvas.busy()
            return chosen == 1
        with table.borrow():
            yield from catalogue.extras(table.setup.game).status(table)


def _confession(undos: int, corrections: int, looks: int) -> str:
    parts = [counted(undos, "undo"), counted(corrections, "correction")]
    if looks:
        parts.append(counted(looks, "look"))
    if width(", ".join(parts)) > WIDTH:
        parts[1] = counted(corrections, "fix", "fixes")
    return ", ".join(parts)
