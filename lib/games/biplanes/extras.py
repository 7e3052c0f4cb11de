"""What the match menu needs from Biplanes."""

from __future__ import annotations

from engine.actions import FIRE
from engine.biplanes.rules import MOVING
from games.biplanes.pictures import in_words
from games.table import HINTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.biplanes.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow


def status(table: Table[State]) -> Flow:
    from games.biplanes.status import status

    return status(table)


def adjustable(table: Table[State]) -> tuple[str, list[tuple[int, str, int, int]]]:
    state = table.state
    rows = [(at, table.name(at), state.hp[at], state.full_hp[at]) for at in state.pieces()]
    return "barrels", rows


def corrections(table: Table[State]) -> list[tuple[str, Callable[[], Flow]]]:
    from games.planes.extras import corrections

    return corrections(table)


def describe(table: Table[State], action: Action) -> str:
    if action[0] in table.state.MOVES:
        return " ".join(in_words(action))
    return "Fire at " + table.name(action[1]) if action[0] == FIRE else ""


def show_hint(table: Table[State], advise: Callable[[], Flow[Action]]) -> Flow:
    """Show the hint and have the radar offer its move, so nobody has to swing to its angle."""
    action = yield from advise()
    if table.state.phase == MOVING:
        table.notes["hinted verb"], table.notes[HINTED] = action


def own_row(table: Table[State], index: int) -> Flow:
    yield from ()
