"""My dials: a player's look at their own, from the match menu."""

from __future__ import annotations

from engine.jets.fighters import maneuver_name
from engine.jets.phases import DIALLING, UNKNOWN
from games.jets.extras import peek
from games.jets.pictures import called
from ui.canvas import BODY
from ui.flows import wait_for
from ui.icons import KEY_A, TURNS
from ui.keys import BACK, A
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def show_own_dials(table: Table[State]) -> Flow:
    state = table.state
    players = [player for player in state.standing() if table.may_look(player)]
    if not players or table.setup["dials"] == "physical":
        yield from message(table.canvas, "My dials", "The device holds no player's dials.")
        return
    chosen: int | None = 0
    if len(players) > 1:
        names = [table.name(player) for player in players]
        chosen = yield from choose(table.canvas, "Whose dials?", names)
    if chosen is not None:
        yield from peek(table, players[chosen], lambda: _show_dials(table, players[chosen]))


def _show_dials(table: Table[State], player: int) -> Flow:
    view, canvas = table.look(player), table.canvas
    state = table.state
    canvas.page(table.name(player) + "'s dials")
    own = [piece for piece in state.movers() if state.owners[piece] == player]
    for row, piece in enumerate(own):
        y, maneuver = BODY + 1 + row * 11, view.dials[piece]
        canvas.text(called(state, piece, 38), 0, y)
        if maneuver == UNKNOWN:
            canvas.text("not set", 68, y)
        elif state.phase != DIALLING and piece not in state.waiting:
            canvas.text("has moved", 68, y)
        else:
            canvas.stamp(TURNS[maneuver // 3], 60, y + 3)
            canvas.text(maneuver_name(maneuver), 68, y)
    canvas.footer("", KEY_A + " OK")
    yield from wait_for(A, *BACK)
