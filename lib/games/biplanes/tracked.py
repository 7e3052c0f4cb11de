"""Tracked Biplanes: the call on a move, and the choice of a shot."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import FIRE, PASS, PLACE
from engine.biplanes.rules import AIMING, DEPLOYING, MOVING
from engine.game import find
from games.biplanes.panel import PANEL, ROOM, draw_fire, named
from games.biplanes.pictures import barrels, hit_chance, in_words, this_round
from games.biplanes.swinging import choose_move
from games.planes.screens import accept_or_dispute, fly, open_dispute, open_radar
from games.recap import or_recap
from ui.canvas import BODY, LINE
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow

_MIDDLE = PANEL + ROOM // 2
_NEAR_MM = 10


def decide(table: Table[State]) -> Flow:
    phase = table.state.phase
    if phase == DEPLOYING:
        from games.planes.placing import deploy

        yield from deploy(table, 1)
    elif phase == MOVING:
        yield from or_recap(table, lambda: choose_move(table))
    else:
        yield from _aim(table)


def report(table: Table[State], before: State, move: Action, events: list[Event]) -> Flow[bool]:
    """Show a move and its call. Return whether the players let the call stand."""
    state, canvas, piece = table.state, table.canvas, before.turn
    if move[0] == PLACE:
        if not table.is_human(piece):
            from games.planes.placing import show_placed

            yield from show_placed(table, piece)
        return True
    met = [event[2] for event in events if event[0] == kinds.COLLIDED]
    missed = find(events, kinds.OFF_THE_LINE)
    # A person saw this call as they chose the move. Only a near miss is worth a second look.
    is_near = bool(missed) and missed[1] <= _NEAR_MM
    is_known = table.is_human(piece) and not (met or is_near and state.phase != AIMING)
    if is_known and not table.canvas.animates:
        return True
    # Drawn from the state before, so that a plane which crashes as the round ends is still there.
    start, scene = before.pose(piece), before.copy()
    scene.x[piece], scene.y[piece], scene.heading[piece] = end = state.pose(piece)
    canvas.page(f"{table.name(piece)} flies {state.names[piece]}", this_round(before))
    way, amount = in_words(move)
    canvas.centre(way, BODY, _MIDDLE)
    canvas.banner(amount, BODY + LINE, _MIDDLE)
    frame = table.radar_frame
    radar = open_radar(table, scene, piece, [start], True, PANEL - 3, [piece])
    yield from fly(table, radar, piece, start)
    if is_known:
        table.radar_frame = frame  # the screens that wait must be the same with animations off
        return True
    radar.template(start, end)
    draw_fire(radar, scene, end)
    radar.show()
    if met:
        call = "Rams", named(table, met)
    elif missed:
        call = ("No shot by", f"{missed[1]} mm") if is_near else ("No shot", "")
    else:
        call = "Can hit", named(table, [event[2] for event in events if event[0] == kinds.CAN_HIT])
    for row, line in enumerate(call):
        canvas.centre(line, 38 + row * LINE, _MIDDLE)
    return (yield from accept_or_dispute(table, piece, radar))


def _aim(table: Table[State]) -> Flow:
    """Ask for a target.

    A shot costs nothing, so A is harmless unless there are several to choose from.
    """
    state, canvas, piece = table.state, table.canvas, table.state.turn
    pose = state.pose(piece)
    targets, move = state.targets(piece, pose), table.latest(*state.MOVES)
    cursor = -1 if targets[1:] else 0
    canvas.page(table.name(piece) + ": fire?", " ".join(in_words(move)) if move else "")
    radar = open_radar(table, state, piece, (), True, PANEL - 3, [piece] + targets)
    draw_fire(radar, state, pose)
    radar.show()
    canvas.banner(hit_chance(), 31, _MIDDLE)
    canvas.centre("to hit", 47, _MIDDLE)
    hints = f"{UP_DOWN[1]} Hold  " + (LEFT_RIGHT + " Target" if targets[1:] else KEY_B + " Dispute")
    while True:
        canvas.fill(PANEL, BODY, ROOM, 2 * LINE, 0)
        canvas.centre(named(table, targets if cursor < 0 else [targets[cursor]]), BODY, _MIDDLE)
        left = "Which?" if cursor < 0 else barrels(state, targets[cursor])
        canvas.centre(left, BODY + LINE, _MIDDLE)
        canvas.footer(hints, f"{KEY_A} Fire" * (cursor >= 0))
        key = yield from wait_for(A, B, *STEP)
        if key == B:
            yield from open_dispute(table, piece)
            return
        if key == DOWN or (key == A and cursor >= 0):
            table.decide((FIRE, targets[cursor]) if key == A else (PASS,))
            return
        if key == UP:
            radar.zoom()
        elif key != A:
            cursor = (cursor + STEP[key]) % len(targets) if cursor >= 0 else 0
