"""Moving a ghost with the pad: deploying by hand, and nudging a piece to its miniature."""

from __future__ import annotations

from engine import events
from engine.actions import NUDGE
from engine.geometry import MM, to_mm
from engine.planes import UNPLACED
from engine.wording import briefly
from games.planes.placing import PANEL, mark_zones
from games.planes.radar import CLOSE, WHOLE_TABLE
from games.planes.screens import open_radar
from games.planes.zoom import whole_play_area
from ui.canvas import BODY, FOOT, WIDTH
from ui.icons import DEGREES, KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import BACK, DOWN, STEP, UP, A
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action, Event
    from engine.geometry import Pose
    from engine.planes import Planes
    from games.table import Table
    from ui.keys import Flow

_NUDGE_SCALE = 3 * MM


def nudge(table: Table[Planes], likeliest: int = 0) -> Flow:
    if action := (yield from ask_for_nudge(table, table.state, likeliest)):
        table.correct(action)


def ask_for_nudge(table: Table[Planes], state: Planes, likeliest: int) -> Flow[Action | None]:
    """Ask which piece of this state is to move, and where to. Return the NUDGE, or None."""
    pieces = [piece for piece in state.pieces() if state.heading[piece] != UNPLACED]
    if state.over or not pieces:
        yield from message(table.canvas, "Nudge", "No piece is in play on the table.")
        return None
    cursor = pieces.index(likeliest) if likeliest in pieces else 0
    names = [(state.names[piece], table.name(state.owners[piece])) for piece in pieces]
    chosen = yield from choose(table.canvas, "Nudge which?", names, cursor)
    if chosen is None:
        return None

    def misplaced(piece: int, pose: Pose) -> Event | None:
        return None if state.on_table(pose) else (events.OFF_TABLE, piece)

    piece = pieces[chosen]
    pose = yield from position(table, piece, state.pose(piece), 1, misplaced, state)
    return (NUDGE, piece) + pose if pose else None


def position(
    table: Table[Planes],
    piece: int,
    pose: Pose,
    turn: int,
    misplaced: Callable[[int, Pose], Event | None],
    scene: Planes | None = None,
) -> Flow[Pose | None]:
    """Let the player move a ghost with the pad, then turn it by steps of `turn`.

    Return its pose, or None. `scene` is drawn in place of the table's state.
    """
    state, canvas, keys = scene or table.state, table.canvas, table.keys
    owner, is_nudge = state.owners[piece], state.heading[piece] != UNPLACED
    title = f"{table.name(owner)}: {'nudge' if is_nudge else 'place'} {state.names[piece]}"
    canvas.clear()
    radar = open_radar(table, state, owner, right=PANEL - 3)
    radar.zoomed = CLOSE if is_nudge else WHOLE_TABLE
    radar.view = (_NUDGE_SCALE, pose[0], pose[1]) if is_nudge else whole_play_area(radar)
    radar.pieces = [other for other in radar.pieces if other != piece]  # the ghost stands for it
    radar.draw()
    x, y, heading = pose
    turning = False
    while True:
        fault = misplaced(piece, (x, y, heading))
        mark_zones(radar, [] if is_nudge else [owner])
        radar.ghost((x, y, heading))
        radar.show()
        canvas.fill(PANEL, BODY, WIDTH - PANEL, FOOT - BODY, 0)
        canvas.title("No: " + briefly(state, fault) if fault else title)
        canvas.prose(f"x {to_mm(x)}\ny {to_mm(y)}\n{heading}{DEGREES}", PANEL + 4, BODY)
        pad = LEFT_RIGHT + " Turn" if turning else LEFT_RIGHT + UP_DOWN + " Move"
        onward = (KEY_A + " Done") * (not fault) if turning else KEY_A + " Turn"
        canvas.footer(f"{pad}  {KEY_B} Back", onward)
        key = yield
        if key in STEP and turning:
            heading = (heading + STEP[key] * max(turn, keys.stride(15))) % 360
        elif key in (UP, DOWN):  # the radar lies sideways
            x = max(0, min(state.width, x + STEP[key] * keys.stride(25) * MM))
        elif key in STEP:
            y = max(0, min(state.depth, y + STEP[key] * keys.stride(25) * MM))
        elif key == A and turning and not fault:
            return x, y, heading
        elif key in BACK and not turning:
            return None
        elif key == A or key in BACK:
            turning = key == A
