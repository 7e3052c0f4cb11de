"""The end of a match."""

from __future__ import annotations

from engine.game import NOBODY
from ui.widgets import Menu, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.keys import Flow

_FANFARE = (523, 659, 784, 1047, 0, 784, 1047, 1047)


def result(table: Table) -> Flow:
    state, canvas, log = table.state, table.canvas, table.match.log
    banner = "A draw" if state.winner == NOBODY else state.players[state.winner] + " wins!"
    canvas.page("Game over", counted(state.round, "round"))
    canvas.banner(banner, 11)
    canvas.centre(f"{counted(log.undos, 'undo')}, {counted(log.corrections, 'correction')}", 28)
    table.device.play_notes(_FANFARE)
    # The pointer starts where one more press of A cannot wipe the match.
    chosen = yield from Menu(canvas, ("Final status", "Rematch", "Home"), x=34, y=38).pick(False)
    if chosen == 0:
        yield from table.visit(f"games.{table.setup.game}.extras", "status")
    elif chosen == 1:
        table.restart()
    else:
        canvas.busy()
        table.leave()
