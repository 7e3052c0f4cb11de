"""Asking the players which pieces a move met."""

from __future__ import annotations

from engine.actions import COLLIDE
from ui.icons import TICK
from ui.widgets import Menu, hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.planes import Planes
    from games.table import Table
    from ui.keys import Flow
    from ui.widgets import Row

_NOBODY = "None of these"


def ask_collisions(table: Table[Planes], piece: int) -> Flow[Action | None]:
    """Ask which pieces the mover met, as a COLLIDE action; None if the player backs out."""
    state = table.state
    others = [other for other in state.pieces() if other != piece]
    if len(others) == 1:
        return COLLIDE, others[0]
    # A player's only plane has their name too.
    names = [
        f"{name}: {table.name(at)}" if len(name) == 1 else name
        for at, name in enumerate(state.names)
    ]
    table.canvas.page(names[piece] + " collided with")
    hints(table.canvas, "Choose")
    rows: list[Row] = [_NOBODY]  # the pointer starts here, so that a doubled A ticks no piece
    rows += [names[other] for other in others]
    menu = Menu(table.canvas, rows)
    met: set[int] = set()
    while chosen := (yield from menu.pick()):
        other = others[chosen - 1]
        met ^= {other}
        rows[chosen] = names[other], TICK if other in met else ""
        rows[0] = "Done" if met else _NOBODY
        menu.cursor = 0 if met else chosen
        menu.draw()
    return (COLLIDE,) + tuple(sorted(met)) if met and chosen == 0 else None
