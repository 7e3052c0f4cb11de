"""The last move on the radar: in flight, and then at rest for the players to check its call."""

from __future__ import annotations

from engine import events as kinds
from engine.jets.fighters import maneuver_name
from engine.jets.phases import ACTIVATING
from games.jets.pictures import SIDE, draw_arc, flown_by, this_round
from games.jets.tracked import list_moves
from games.planes.screens import ZOOM, fly, open_radar
from ui.canvas import BODY, WIDTH
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_MIDDLE = (SIDE + WIDTH) // 2 - 1  # of the words beside the radar


def show_flight(table: Table[State], before: State, events: list[Event]) -> Flow:
    """Animate the last move, and the end of whatever it destroys."""
    state, canvas = table.state, table.canvas
    piece, maneuver, start = table.last_moves[-1]
    scene = state
    if state.flying != before.flying:  # those that it destroys are still there to be seen
        scene = before.copy()
        scene.x[piece], scene.y[piece], scene.heading[piece] = state.pose(piece)
    canvas.page(flown_by(table, piece), this_round(before))
    canvas.banner(maneuver_name(maneuver), BODY, _MIDDLE)
    frame = table.radar_frame  # the screens that wait must be the same with animations off
    radar = open_radar(table, scene, before.turn, [start], False, SIDE - 4, [piece])
    table.radar_frame = frame
    yield from fly(table, radar, piece, start, state.curved)
    for event in events:
        if event[0] == kinds.DESTROYED:
            from games.planes.explosion import explode

            yield from explode(canvas, *radar.places[event[1]])


def show_moves(table: Table[State], call: str = "") -> Flow:
    """Show the last move with this call, or else with the round's other moves, until A.

    A dispute that changes the match ends it too.
    """
    state, canvas, moves = table.state, table.canvas, table.last_moves
    piece, maneuver, start = moves[-1]
    number = state.round - (state.phase < ACTIVATING and not state.over)
    while table.state is state:
        canvas.page(flown_by(table, piece), f"Round {number}")
        radar = open_radar(table, state, state.owners[piece], [start], False, SIDE - 4, [piece])
        for flown, _, origin in moves[-1:] if call else moves:
            radar.template(origin, state.pose(flown), state.curved)
        draw_arc(radar, state, state.pose(piece))
        radar.show()
        if call:
            canvas.banner(maneuver_name(maneuver), BODY, _MIDDLE)
            canvas.prose(call, SIDE - 1, BODY + 17)
        else:
            list_moves(table, moves)
        canvas.footer(f"{ZOOM}  {KEY_B} Dispute", KEY_A + " OK")
        key = yield from wait_for(A, B, UP)
        if key == A:
            break
        if key == UP:
            from games.planes.zoom import look_closer

            yield from look_closer(radar)
        else:
            from games.jets.going_back import question_call

            yield from question_call(table, piece, call)
    table.repeats_report = False  # the loop has done what a dispute asks of a report
