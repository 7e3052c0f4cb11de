"""How Jets draws a maneuver and hit points, and what it calls a fighter and a round."""

# build: joins games.jets.screens

from __future__ import annotations

from engine import events as kinds
from engine.actions import ROLL
from engine.game import NOBODY
from engine.jets.flight import BAND
from engine.jets.phases import FIRST
from ui.canvas import WIDTH
from ui.font import fit, width
from ui.icons import TOWARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Pose
    from engine.jets import advanced
    from engine.jets.rules import State
    from games.planes.radar import RadarView
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

SIDE = 83  # where the right of the screen starts, beside the radar
# In table.notes, added to a piece: the dial that a lone player has just set, and in which round.
PLANNED, PLANNED_IN = 8, 16
SET_HERE = "set here"  # in table.notes: the last piece whose dial was set on the handheld
STARTER = "starter"  # in table.notes: who went first in this round
CRASHES = {  # by the event that tells of it
    kinds.COLLIDED: "Collision!",
    kinds.FLEW_OFF: "Off the table!",
    kinds.HIT_PEAK: "A peak!",
    kinds.ESCAPED: "Escaped!",
}


def draw_arc(radar: RadarView, state: State, pose: Pose) -> None:
    for edge in (-state.arc // 2, state.arc // 2):
        radar.ray(pose, pose[2] + edge, 3 * BAND + state.half_base)


def called(state: State, piece: int, room: int = 50) -> str:
    """Return a piece's letter and its fighter's name."""
    fighter = state.fighters[piece]
    return f"{state.names[piece]} {fit(fighter.name, room, fighter.label)}"


def flown_by(table: Table[State], piece: int) -> str:
    """Return a piece's letter, after its player's name."""
    return f"{table.name(table.state.owners[piece])}: {table.state.names[piece]}"


def seated(table: Table[State], player: int) -> str:
    """Return a player's name, with their letter unless it has that already."""
    name, letter = table.name(player), table.state.players[player]
    return name if name.endswith(" " + letter) else f"{letter}: {name}"


def is_first_move(table: Table[State]) -> bool:
    """Return whether no fighter has flown in this round, bar the one that is flying now."""
    state = table.state
    flying = int(state.active != NOBODY)
    has_rolled = table.latest(skip=flying)[:1] in ((ROLL,), (FIRST,))
    return has_rolled and len(state.waiting) + flying == len(state.movers())


def go_back(table: Table[State]) -> Flow:
    """Answer B. An ordinary turn has no need of that code."""
    table.canvas.busy()
    from games.jets.going_back import go_back

    yield from go_back(table)


def open_page(table: Table[State], piece: int, ask: str) -> None:
    """Start a page about a piece, with as much of its fighter's name as there is room for."""
    title, fighter = flown_by(table, piece) + " ", table.state.fighters[piece]
    room = WIDTH - 10 - width(title + ask)
    table.canvas.page(title + fit(fighter.name, room, fighter.label) if room > 16 else title, ask)


def shot_title(table: Table[State], piece: int, target: int) -> str:
    return flown_by(table, piece) + TOWARD + table.state.names[target]


def weapon_name(weapon: int) -> str:
    from engine.jets.arms import WEAPONS

    name = WEAPONS[weapon].name
    return name[0].upper() + name[1:]


def as_advanced(state: State) -> advanced.State | None:
    """Return the state if it has the advanced rules, or else None.

    Asking by its class would load them.
    """
    return state if state.advanced else None  # type: ignore[return-value]


def this_round(state: State) -> str:
    limit = state.setup["rounds"]
    return f"Round {state.round}" + f"/{limit}" * bool(limit)


def draw_hp(canvas: Canvas, state: State, piece: int, x: int, y: int, room: int) -> None:
    """Draw a bar with a block for each hit point, and a stub for each one lost; or a number."""
    full, left = state.full_hp[piece], state.hp[piece] * state.flying[piece]
    pitch = min(5, room // full)
    if pitch < 2:
        canvas.text(str(left), x, y)
        return
    for point in range(full):
        high = 6 if point < left else 1
        canvas.fill(x + point * pitch, y + 7 - high, pitch - 1, high)
