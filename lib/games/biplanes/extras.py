"""What the match menu needs from Biplanes."""

from __future__ import annotations

from engine.actions import FIRE
from games.biplanes.pictures import draw_barrels, in_words
from games.plane_extras import adjustable, corrections, show_radar
from ui.keys import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.biplanes.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow

__all__ = ["adjustable", "corrections", "describe", "own_row", "show_hint", "status"]


def status(table: Table[State]) -> Flow:
    limit = table.setup["rounds"]
    table.canvas.page(f"Round {table.state.round}" + (f" of {limit}" if limit else ""), "Barrels")
    draw_barrels(table.canvas, table.state)
    if (yield) not in BACK:
        yield from show_radar(table)


def describe(table: Table[State], action: Action) -> str:
    if action[0] in table.state.MOVES:
        return in_words(action)
    return "Fire at " + table.state.names[action[1]] if action[0] == FIRE else ""


def show_hint(table: Table[State], advise: Callable[[], Flow[Action]]) -> Flow:
    yield from advise()


def own_row(table: Table[State], index: int) -> Flow:
    yield from ()
