"""The match menu's Status, for Biplanes."""

from __future__ import annotations

from games.biplanes.pictures import barrels, this_round
from games.planes.extras import show_radar
from ui.canvas import BODY, LINE
from ui.flows import wait_for
from ui.font import fit
from ui.keys import BACK, A
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from games.table import Table
    from ui.keys import Flow

_ROWS = 5


def status(table: Table[State]) -> Flow:
    """Show a row for each plane, with team-mates together."""
    state, canvas, sides = table.state, table.canvas, table.state.sides
    pieces = sorted(range(len(sides)), key=lambda piece: (sides[piece], piece))
    teams = sorted({side for side in sides if sides.count(side) > 1})
    for first in range(0, len(pieces), _ROWS):
        canvas.page(this_round(state), "Barrels")
        for row, piece in enumerate(pieces[first : first + _ROWS]):
            y = BODY + row * LINE
            canvas.text(state.names[piece], 0, y)
            canvas.text(fit(table.name(piece), 45), 8, y)
            if sides[piece] in teams:
                canvas.text(f"Team {teams.index(sides[piece]) + 1}", 56, y)
            canvas.right(barrels(state, piece), y)
        hints(canvas, "Next" if state.tracked or pieces[first + _ROWS :] else "OK")
        if (yield from wait_for(A, *BACK)) != A:
            return
    yield from show_radar(table)
