"""The screens of initiative and movement."""

from __future__ import annotations

from engine import events as kinds
from engine import measurements
from engine.actions import MOVE
from engine.game import find
from engine.jets import phases
from games.jets.pictures import called, draw_arc, draw_arrow, in_words
from games.planes import accept_or_dispute, panel
from games.radar import PANEL, Radar
from games.table import HURT
from ui.canvas import FOOT, WIDTH
from ui.dice import tumble
from ui.icons import KEY_A
from ui.keys import A
from ui.widgets import Menu, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def report_initiative(table: Table[State], before: State, faces: Action) -> Flow:
    state, canvas = table.state, table.canvas
    canvas.page(f"Round {state.round}", "Initiative")
    left = (WIDTH - len(faces) * 28) // 2 + 7
    for index, player in enumerate(before.rollers):
        canvas.centre(state.players[player], 14, left + index * 28 + 7)
    yield from tumble(table.device, left, 24, faces, max(faces), 28)
    if state.phase == phases.INITIATIVE:
        table.memory["tie"] = 1
        canvas.footer("A tie: roll again", KEY_A)
    else:
        canvas.footer(table.name(state.turn) + " goes first", KEY_A)
    yield from wait_for(A)


def activate(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    ready, chosen = state.ready(), 0
    if len(ready) > 1:
        canvas.page(table.name(state.turn), "Move which?")
        if state.tracked:
            Radar(canvas, state, [state.pose(piece) for piece in state.pieces()])
        else:
            from games.jets.at_table import draw_squads

            draw_squads(canvas, state)
        canvas.right(KEY_A + " Reveal", FOOT)
        rows = [called(state, piece, 44) for piece in ready]
        chosen = yield from Menu(canvas, rows, x=PANEL, bottom=FOOT).choice()
    table.decide((MOVE, ready[chosen]))


def report_move(table: Table[State], before: State, piece: int, events: list[Event]) -> Flow:
    """The radar after a tracked move, with the call and its reason."""
    canvas, maneuver = table.canvas, events[0][2]
    start = before.pose(piece)
    # Drawn from the state before, so that those it destroys are still there to be seen.
    scene = before.copy()
    scene.x[piece], scene.y[piece], scene.heading[piece] = end = table.state.pose(piece)
    sighted = find(events, kinds.CAN_HIT, kinds.NO_SHOT)
    enemy = sighted[2] if sighted else scene.nearest_enemy(piece)
    if find(events, kinds.COLLIDED, kinds.FLEW_OFF):
        table.device.play_notes(HURT)
    canvas.page(called(scene, piece), in_words(maneuver))
    radar = Radar(canvas, scene, (start, end, scene.pose(enemy)))
    radar.line(start, end, 3)
    draw_arc(radar, scene, piece)
    panel(canvas, _call(before, events))
    draw_arrow(canvas, 94, 54, maneuver, 5)
    yield from accept_or_dispute(table, piece)


def _call(state: State, events: list[Event]) -> str:
    """The referee's call on a move, short enough for beside the radar."""
    names = state.names
    if met := [names[event[2]] for event in events if event[0] == kinds.COLLIDED]:
        lost = [names[event[1]] for event in events if event[0] == kinds.DESTROYED]
        toll = f"{find(events, kinds.DAMAGED)[2]} HP each."
        if lost:
            toll = f"{lost[0] if len(lost) == 1 else len(lost)} destroyed!"
        others = ", ".join(met) if len(met) < 4 else f"{len(met)} others"
        return f"Collides with {others}. {toll}"
    if find(events, kinds.FLEW_OFF):
        return "Off the table: destroyed!"
    if find(events, kinds.RAMMED):
        return "Was rammed: no shot"
    enemy = names[find(events, kinds.CAN_HIT, kinds.NO_SHOT)[2]]
    if measured := find(events, kinds.IN_RANGE):
        return f"Can hit {enemy}\nRange {measured[1]}, {measured[2]}mm"
    measured = find(events, kinds.OUT_OF_RANGE, kinds.OUT_OF_ARC)
    return f"No shot at {enemy}\n{measurements.in_words(measured)}"
