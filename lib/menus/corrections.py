"""Putting the device right when the table knows better."""

from __future__ import annotations

from engine import load
from engine.actions import ADJUST, CONCEDE, UNTRACK
from menus.form import Field, Form
from ui.canvas import FOOT
from ui.icons import KEY_A, KEY_B
from ui.widgets import choose, confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.keys import Flow


def corrections(table: Table) -> Flow:
    extras = load(f"games.{table.setup.game}.extras")
    what, pieces = extras.adjustable(table)
    rows = [("Set " + what, lambda table: _adjust(table, what, pieces))] + extras.corrections(table)
    if table.state.tracked:
        rows.append(("Go on in table mode", _untrack))
    rows.append(("Concede", _concede))
    chosen = yield from choose(table.canvas, "Corrections", [label for label, _ in rows])
    if chosen is not None:
        yield from rows[chosen][1](table)


def _adjust(table: Table, what: str, pieces: list[tuple[int, str, int, int]]) -> Flow:
    fields = [Field(name, value, range(most + 1)) for _, name, value, most in pieces]
    table.canvas.page("Set " + what)
    table.canvas.footer(KEY_B + " Cancel", KEY_A + " Set")
    if (yield from Form(table.device, fields, bottom=FOOT).fill_in()):
        for (piece, _, value, _), field in zip(pieces, fields):
            if field.value != value and not table.state.over:
                table.play((ADJUST, piece, field.value))


def _untrack(table: Table) -> Flow:
    ask = "From now on players fly every piece and make the calls."
    if (yield from confirm(table.canvas, "Table mode", ask, "Keep tracking", "Stop tracking")):
        table.play((UNTRACK,))


def _concede(table: Table) -> Flow:
    state, seats = table.state, load("games." + table.setup.game).SEATS
    players = list(range(min(len(seats), len(state.players))))  # solo's Baron has no seat
    if hasattr(state, "owners"):
        players = sorted({state.owners[piece] for piece in state.pieces()})
    rows = ["Nobody"] + [seats[player] for player in players]
    chosen = yield from choose(table.canvas, "Who concedes?", rows)
    if chosen:
        table.play((CONCEDE, players[chosen - 1]))
