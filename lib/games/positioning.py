"""Moving a ghost with the pad: deploying by hand, and nudging a piece to its miniature."""

from __future__ import annotations

from engine import events
from engine.actions import NUDGE
from engine.geometry import MM, to_mm
from engine.planes import UNPLACED
from engine.wording import briefly
from games.planes import panel
from games.radar import PANEL, Radar
from ui.canvas import BODY, FOOT, LINE
from ui.icons import DEGREES, KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import BACK, DOWN, STEP, UP, A
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Event
    from engine.geometry import Pose
    from engine.planes import Planes
    from games.table import Table
    from ui.keys import Flow


def nudge(table: Table[Planes], likeliest: int = 0) -> Flow:
    state = table.state
    pieces = [piece for piece in state.pieces() if state.heading[piece] != UNPLACED]
    if state.over or not pieces:
        yield from message(table.canvas, "Nudge", "No piece is in play on the table.")
        return
    cursor = pieces.index(likeliest) if likeliest in pieces else 0
    names = [state.names[piece] for piece in pieces]
    chosen = yield from choose(table.canvas, "Nudge which?", names, cursor)
    if chosen is None:
        return

    def misplaced(piece: int, pose: Pose) -> Event | None:
        return None if state.on_table(pose) else (events.OFF_TABLE, piece)

    piece = pieces[chosen]
    pose = yield from position(table, piece, state.pose(piece), 1, misplaced)
    if pose:
        table.correct((NUDGE, piece) + pose)


def position(
    table: Table[Planes],
    piece: int,
    pose: Pose,
    turn: int,
    misplaced: Callable[[int, Pose], Event | None],
) -> Flow[Pose | None]:
    """Move a ghost with the pad, then turn it by steps of `turn`. Its pose, or None."""
    state, canvas, keys = table.state, table.canvas, table.device.keys
    canvas.page("Place " + state.names[piece])
    radar = Radar(canvas, state, ((0, 0), (state.width, state.depth)))
    x, y, heading = pose
    turning = False
    while True:
        fault = misplaced(piece, (x, y, heading))
        radar.wipe()
        radar.plane((x, y, heading), ghost=True)
        panel(canvas, f"x {to_mm(x)}  y {to_mm(y)}\nFacing {heading}{DEGREES}", BODY, 64)
        canvas.prose("No: " + briefly(state, fault) if fault else "", PANEL, BODY + 2 * LINE)
        pad = LEFT_RIGHT + " Turn" if turning else LEFT_RIGHT + UP_DOWN + " Move"
        canvas.text(pad, PANEL, FOOT - LINE)
        canvas.text(f"{KEY_A} {'Done' if turning else 'Next'}  {KEY_B} Back", PANEL, FOOT)
        key = yield
        if key in STEP and turning:
            heading = (heading + STEP[key] * max(turn, keys.stride(15))) % 360
        elif key in (UP, DOWN):
            y = max(0, min(state.depth, y - STEP[key] * keys.stride(25) * MM))
        elif key in STEP:
            x = max(0, min(state.width, x + STEP[key] * keys.stride(25) * MM))
        elif key == A and turning and not fault:
            return x, y, heading
        elif key in BACK and not turning:
            return None
        elif key == A or key in BACK:
            turning = key == A
