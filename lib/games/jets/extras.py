"""What the match menu needs from Jets."""

from __future__ import annotations

from engine.actions import FIRE, MOVE
from engine.jets.fighters import maneuver_name
from engine.jets.phases import DIAL
from games.jets.dials.secrecy import hand_over, in_private
from games.jets.pictures import as_advanced
from games.planes.extras import adjustable, corrections
from games.table import HINTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

__all__ = ["adjustable", "corrections", "describe", "own_row", "show_hint", "status"]


def status(table: Table[State]) -> Flow:
    from games.jets.status import show_status

    yield from show_status(table)


def describe(table: Table[State], action: Action) -> str:
    verb, advanced = action[0], as_advanced(table.state)
    if verb not in (DIAL, MOVE, FIRE):
        return ""
    name, last = table.state.names[action[1]], action[-1]
    if verb != FIRE:
        return f"{name}: {maneuver_name(last)}" if action[2:] else "Move " + name
    if not advanced:
        return "Fire at " + name
    from engine.jets.arms import WEAPONS

    _, _, weapon, _ = advanced.terms(action)
    return f"Fire {WEAPONS[weapon].name} at {name}"


def show_hint(table: Table[State], advise: Callable[[], Flow[Action]]) -> Flow:
    """Show the hint in private, as it is made from the player's own dials."""

    def advise_and_point() -> Flow:
        action = yield from advise()
        if action[0] == DIAL and action[1] == table.state.ready()[0] and not table.canvas.is_secret:
            table.notes[HINTED] = action[2]

    yield from peek(table, table.state.turn, advise_and_point)


def own_row(table: Table[State], index: int) -> Flow:
    """Open "My dials", the only row that Jets adds to the match menu."""
    from games.jets.dials.own_dials import show_own_dials

    yield from show_own_dials(table)


def peek(table: Table[State], player: int, make_flow: Callable[[], Flow[object]]) -> Flow:
    if (yield from in_private(table, player, make_flow)):
        yield from hand_over(table, "Hidden", "Put me where all can see.", "to go on")
