"""The Corrections menu, for when the device and the miniatures disagree."""

from __future__ import annotations

from engine.actions import ADJUST, CONCEDE, UNTRACK
from games import catalogue
from menus.setup.form import Field, Form
from ui.icons import KEY_A, KEY_B
from ui.widgets import choose, confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow


def corrections(device: Device, table: Table, called: dict[str, str]) -> Flow:
    """Offer the corrections. `called` maps the rules' names to the players'."""
    extras = catalogue.extras(table.setup.game)
    what, pieces = extras.adjustable(table)
    pieces = [(piece, called.get(name, name), value, most) for piece, name, value, most in pieces]
    rows = [("Set " + what, lambda: _adjust(device, table, what, pieces))] + extras.corrections(
        table
    )
    if table.state.tracked:
        rows.append(("Go on with pieces", lambda: _untrack(table)))
    rows.append(("Concede", lambda: _concede(table)))
    state, labels, cursor = table.state, [label for label, _ in rows], 0
    while table.state is state:
        if (chosen := (yield from choose(table.canvas, "Corrections", labels, cursor))) is None:
            return
        cursor = chosen
        yield from rows[chosen][1]()


def _adjust(
    device: Device, table: Table, what: str, pieces: list[tuple[int, str, int, int]]
) -> Flow:
    fields = [Field(name, value, range(most + 1)) for _, name, value, most in pieces]
    table.canvas.page("Set " + what)
    table.canvas.footer(KEY_B + " Cancel", KEY_A + " Set")
    if (yield from Form(device, fields).fill_in()):
        for (piece, _, value, _), field in zip(pieces, fields):
            if field.value != value and not table.state.over:
                table.correct((ADJUST, piece, field.value))


def _untrack(table: Table) -> Flow:
    ask = "From now on players fly every piece and make the calls."
    if (yield from confirm(table.canvas, "With pieces", ask, "Stay on screen", "Use the pieces")):
        table.correct((UNTRACK,))


def _concede(table: Table) -> Flow:
    seats = catalogue.about(table.setup.game).SEATS
    players = [player for player in table.state.standing() if player < len(seats)]
    rows = ["Nobody"] + [table.name(player) for player in players]
    chosen = yield from choose(table.canvas, "Who concedes?", rows)
    if chosen:
        table.correct((CONCEDE, players[chosen - 1]))
