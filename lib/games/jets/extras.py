"""What the match menu needs from Jets."""

from __future__ import annotations

from engine.actions import FIRE, MOVE
from engine.jets.fighters import maneuver_name
from engine.jets.phases import DIAL, DIALLING, UNKNOWN
from games.jets.pictures import called
from games.jets.secrecy import hand_over, in_private
from games.plane_extras import adjustable, corrections
from ui.canvas import BODY
from ui.icons import KEY_A, TURNS
from ui.keys import BACK, A
from ui.widgets import choose, message, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

__all__ = ["adjustable", "corrections", "describe", "own_row", "show_hint", "status"]


def status(table: Table[State]) -> Flow:
    with table.borrow():
        from games.jets.status import show_status

        yield from show_status(table)


def describe(table: Table[State], action: Action) -> str:
    verb, names = action[0], table.state.names
    if verb == DIAL:
        return f"{names[action[1]]}: {maneuver_name(action[2])}"
    if verb in (MOVE, FIRE):
        return ("Move " if verb == MOVE else "Fire at ") + names[action[1]]
    return ""


def show_hint(table: Table[State], advise: Callable[[], Flow[Action]]) -> Flow:
    """Advice is made from the player's own dials, so it is as secret as they are."""
    yield from _peek(table, table.state.turn, advise)


def own_row(table: Table[State], index: int) -> Flow:
    """My dials."""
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
        yield from _peek(table, players[chosen], lambda: _show_dials(table, players[chosen]))


def _show_dials(table: Table[State], player: int) -> Flow:
    view, canvas = table.look(player), table.canvas
    state = table.state
    canvas.page(table.name(player) + "'s dials")
    own = [piece for piece in state.pieces() if state.owners[piece] == player]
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


def _peek(table: Table[State], player: int, make_flow: Callable[[], Flow[object]]) -> Flow:
    if (yield from in_private(table, player, make_flow)):
        yield from hand_over(table, "Hidden", "Put me where all can see.", "to go on")
