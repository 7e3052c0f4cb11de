"""Putting a piece on the table: deployment, and a nudge to where its miniature stands."""

from __future__ import annotations

from engine import Refused
from engine.actions import NUDGE, PLACE
from engine.geometry import MM, to_mm
from engine.planes import UNPLACED
from games.planes import panel
from games.radar import PANEL, Radar
from ui.canvas import BODY, FOOT, LINE
from ui.icons import DEGREES, KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import BACK, DOWN, STEP, UP, A
from ui.widgets import Menu, choose, message, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.geometry import Pose
    from engine.planes import Planes
    from shell.table import Table
    from ui.keys import Flow

_BY_HAND = "by hand"  # in table.memory: the players turned down the ready-made deployment


def deploy(table: Table, turn: int) -> Flow:
    """Offer the ready-made places, or have the player put a piece down, at a multiple of `turn`."""
    state, canvas = table.state, table.canvas
    offers = state.choices()
    if not offers:
        text = "No place is free. Hold B to undo, or to carry on in table mode."
        yield from message(canvas, "Deploy", text)
        return
    if _BY_HAND not in table.memory:
        yield from _offer_all(table)
        return
    chosen = 0
    if len(offers) > 1:
        canvas.page(f"Player {state.players[state.turn]}: place which?")
        chosen = yield from Menu(canvas, [state.names[offer[1]] for offer in offers]).pick(False)
    piece, pose = offers[chosen][1], offers[chosen][2:]
    pose = yield from _position(table, piece, pose, turn, state.check_place)
    if pose:
        table.play((PLACE, piece) + pose)
    else:
        del table.memory[_BY_HAND]


def _offer_all(table: Table) -> Flow:
    preview, places = table.state.copy(), []
    while not preview.round and preview.choices():
        places.append(preview.choices()[0])
        preview.apply(places[-1])
    while True:
        table.canvas.page("Deploy", "A sits nearest")
        _whole_table(table, preview)
        menu = Menu(table.canvas, ("Like this", "By hand", "Measures"), x=PANEL)
        chosen = yield from menu.pick(False)
        if chosen != 2:
            break
        lines = [f"{preview.names[place[1]]}: {_measures(place[2:], ', ')}" for place in places]
        lines.append("In mm, from A's near left corner to the middle of the base.")
        yield from message(table.canvas, "Places", "\n".join(lines))
    if chosen == 1:
        table.memory[_BY_HAND] = 1
        return
    for place in places:
        table.play(place)
    table.news = None


def show_placed(table: Table, piece: int) -> Flow:
    """Where a pilot put its piece, for whoever moves its miniature."""
    table.canvas.page(table.state.names[piece] + " deploys")
    _whole_table(table, table.state)
    panel(table.canvas, _measures(table.state.pose(piece), "\n"))
    table.canvas.right(KEY_A + " OK", FOOT)
    yield from wait_for(A)


def nudge(table: Table, likeliest: int = 0) -> Flow:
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

    def check(piece: int, pose: Pose) -> None:
        if not state.on_table(pose):
            raise Refused("off the table")

    piece = pieces[chosen]
    pose = yield from _position(table, piece, state.pose(piece), 1, check)
    if pose:
        table.play((NUDGE, piece) + pose)


def _measures(pose: tuple[int, ...], between: str) -> str:
    return between.join((f"x {to_mm(pose[0])}", f"y {to_mm(pose[1])}", f"{pose[2]}{DEGREES}"))


def _whole_table(table: Table, state: Planes) -> Radar:
    return Radar(table.canvas, state, ((0, 0), (state.width, state.depth)))


def _position(
    table: Table, piece: int, pose: Pose, turn: int, check: Callable[[int, Pose], None]
) -> Flow:
    """Move a ghost with the pad, then turn it by steps of `turn`. Its pose, or None."""
    state, canvas, keys = table.state, table.canvas, table.device.keys
    canvas.page("Place " + state.names[piece])
    radar = _whole_table(table, state)
    x, y, heading = pose
    turning = False
    while True:
        try:
            check(piece, (x, y, heading))
            fault = ""
        except Refused as refusal:
            fault = str(refusal).split(" would ")[-1].replace("be ", "")
        radar.wipe()
        radar.plane((x, y, heading), ghost=True)
        panel(canvas, f"x {to_mm(x)}  y {to_mm(y)}\nFacing {heading}{DEGREES}", BODY, 64)
        canvas.prose(fault and "No: " + fault, PANEL, BODY + 2 * LINE)
        pad = LEFT_RIGHT + " Turn" if turning else LEFT_RIGHT + UP_DOWN + " Move"
        canvas.text(pad, PANEL, FOOT - LINE)
        canvas.text(f"{KEY_A} {'Done' if turning else 'Next'}  {KEY_B}", PANEL, FOOT)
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
