"""The end of a match."""

from __future__ import annotations

from engine.game import NOBODY
from engine.match import Match
from saves.store import FINISHED
from shell.modules import call
from ui.canvas import WIDTH
from ui.font import width
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.keys import Flow

_FANFARE = (523, 659, 784, 1047, 0, 784, 1047, 1047)


def result(table: Table) -> Flow:
    state, canvas, log = table.state, table.canvas, table.match.log
    banner = "A draw" if state.winner == NOBODY else state.players[state.winner] + " wins!"
    canvas.page("Game over", _count(state.round, "round"))
    canvas.banner(banner, WIDTH // 2 - width(banner), 13)
    canvas.centre(f"{_count(log.undos, 'undo')}, {_count(log.corrections, 'correction')}", 33)
    table.device.play_notes(_FANFARE)
    chosen = yield from Menu(canvas, ("Rematch", "Home"), x=40, y=46).pick(False)
    if chosen == 0:
        call("saves.matches", "begin", table.device.store, table.setup)
        table.seat(Match(table.setup))
    else:
        table.device.store.append(FINISHED)
        table.leaving = True


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
