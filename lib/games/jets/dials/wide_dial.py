"""Turning a dial with the radar across the whole screen, and no grid."""

from __future__ import annotations

from engine.jets.fighters import maneuver_name
from engine.jets.phases import UNKNOWN
from games.planes.zoom import take_whole_screen
from ui.icons import KEY_A, KEY_B
from ui.keys import DOWN, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.jets.dials.ghosts import Ghosts
    from games.jets.dials.grid import Grid
    from games.table import Table
    from ui.keys import Flow


def turn_wide(
    table: Table[State], ghosts: Ghosts, grid: Grid, cursor: int
) -> Flow[tuple[int, bool]]:
    """Turn a dial over a wide radar, where each hold of up goes on to the next view.

    Return the cursor, and whether A has set it.
    """
    keys = table.keys
    for _ in take_whole_screen(ghosts.radar):
        while True:
            maneuver = grid.cells[cursor]
            name, can_fly = maneuver_name(maneuver), ghosts.can_fly(maneuver)
            warning = ghosts.show(maneuver if can_fly else UNKNOWN)
            shown = f"{name} {warning}" if can_fly else "No " + name
            table.canvas.footer(shown, f"{KEY_B} Grid" + f"  {KEY_A} Set" * can_fly)
            key = yield
            if key == B or (key == A and can_fly):
                return cursor, key == A
            if key == UP and keys.repeating:
                keys.let_go()
                cursor = grid.moved(cursor, DOWN)  # the first step of that hold
                break
            cursor = grid.moved(cursor, key)
    return cursor, False
