"""An activation that the device calls: the move on the radar."""

from __future__ import annotations

from engine import events as kinds
from engine.game import find
from engine.jets.fighters import maneuver_name
from engine.jets.phases import AIMING
from engine.measurements import MEASUREMENTS, in_words
from games.jets.pictures import CRASHES, SIDE, draw_arc, flown_by, this_round
from games.planes.screens import accept_or_dispute, fly, open_radar
from games.table import HURT
from ui.canvas import BODY, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def show_sky(table: Table[State]) -> None:
    open_radar(table, table.state, table.state.turn, (), hp=True).show()


def report_move(table: Table[State], before: State, events: list[Event]) -> Flow:
    """Show the radar after a move, with the call and its reason.

    A person's shot follows from it.
    """
    state, canvas = table.state, table.canvas
    _, piece, maneuver = find(events, kinds.FLEW)
    start, end = before.pose(piece), state.pose(piece)
    scene = state
    if state.flying != before.flying:  # those that it destroys are still there to be seen
        scene = before.copy()
        scene.x[piece], scene.y[piece], scene.heading[piece] = end
    enemy, call = _call(scene, piece, events)
    canvas.page(flown_by(table, piece), this_round(before))
    canvas.banner(maneuver_name(maneuver), BODY, (SIDE + WIDTH) // 2 - 1)
    focus = start, end, scene.pose(enemy)
    radar = open_radar(table, scene, before.turn, focus, right=SIDE - 4)
    yield from fly(table, radar, piece, start, state.curved)
    radar.template(start, before.destination(piece, maneuver), state.curved)
    draw_arc(radar, state, end)
    radar.show()
    canvas.prose(call, SIDE - 1, BODY + 17)
    for event in events:
        if event[0] == kinds.DESTROYED and table.canvas.animates:
            _, fallen = event
            from games.planes.explosion import explode

            yield from explode(canvas, *radar.pixel(scene.pose(fallen)))
    has_crashed = find(events, *CRASHES)
    if has_crashed:
        table.speaker.play(HURT)
    if not (yield from accept_or_dispute(table, piece, radar)):
        return
    if has_crashed:
        from games.jets.crashes import report_crash

        yield from report_crash(table, before, piece, events)
    elif state.phase == AIMING and table.is_human(state.turn) and not (yield from aim(table, True)):
        table.repeat_report()


def _call(state: State, piece: int, events: list[Event]) -> tuple[int, str]:
    """Return the enemy that a move's call is about, and the call, in three short lines."""
    if sighted := find(events, kinds.CAN_HIT, kinds.NO_SHOT):
        kind, _, enemy = sighted
        name, measured = state.names[enemy], in_words(find(events, *MEASUREMENTS))
        if kind == kinds.CAN_HIT:
            return enemy, f"Can hit {name}\n" + measured.replace(", ", ",\n")
        return enemy, f"{name} is {measured.lower()}"
    crash = find(events, *CRASHES)
    return state.nearest_enemy(piece), CRASHES[crash[0]] if crash else "Rammed: no shot"


def aim(table: Table[State], can_go_back: bool = False) -> Flow[bool]:
    from games.jets.aiming import aim

    return (yield from aim(table, can_go_back))
