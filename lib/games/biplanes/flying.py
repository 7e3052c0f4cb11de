"""Swinging the template, with a ghost of where the plane would end."""

from __future__ import annotations

from engine.biplanes.rules import BARREL, FLY, LEFT, RIGHT
from engine.geometry import bearing, hypot, to_mm
from games.biplanes.pictures import barrels, draw_move, in_words, listed
from games.planes import panel
from games.radar import PANEL, Radar, enemy_nearby
from ui import keys
from ui.canvas import BODY, FOOT, LINE
from ui.icons import KEY_A, LEFT_RIGHT, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow


def choose_move(table: Table[State]) -> Flow:
    state, canvas, piece = table.state, table.canvas, table.state.turn
    pose = state.pose(piece)
    reach = state.length + 2 * state.half_base
    around = [(pose[0] - reach, pose[1] - reach), (pose[0] + reach, pose[1] + reach)]
    canvas.page(f"{table.name(piece)}: fly {state.names[piece]}", barrels(state, piece))
    radar = Radar(canvas, state, around + enemy_nearby(state, piece))
    canvas.text(UP_DOWN[0] + " Aim  " + UP_DOWN[1] + " Barrel", PANEL, FOOT - LINE)
    canvas.text(LEFT_RIGHT + " Swing", PANEL, FOOT)
    canvas.right(KEY_A + " Fly", FOOT)
    angle, note, shown = 0, "", ["", "", ""]
    move: Action = (FLY, 0)
    may_ram = None  # worked out only if it comes up: it tries every move
    while True:
        end = state.destination(pose, move)
        met, legal = state.collisions(piece, move), state.on_table(end)
        if met and may_ram is None:
            may_ram = bool(state.overruled) or state.may_ram(piece)
        call = "Clear" if legal else "Off the table"
        if met and legal:
            legal = bool(may_ram)
            call = ("Rams " if legal else "Blocked: ") + listed(state, met)
        targets = state.targets(piece, end) if legal else []
        shot = "Can hit " + listed(state, targets) if targets else note
        radar.wipe()
        draw_move(radar, state, pose, move, end)
        radar.plane(end, ghost=True)
        canvas.show_part()
        for row, line in enumerate((in_words(move), call, shot)):
            if line != shown[row]:
                shown[row] = line
                panel(canvas, line, BODY + row * LINE, BODY + row * LINE + 8)
        key, note = (yield), ""
        if key == keys.A and legal:
            table.decide(move)
            return
        if key == keys.DOWN:
            side = LEFT if move[0] == FLY else move[1] + 1
            move = (BARREL, side) if side <= RIGHT else (FLY, angle)
        elif key == keys.UP:
            aimed = _next_aim(state, piece, angle)
            if aimed is None:
                note = "None in reach"
            else:
                move = FLY, (angle := aimed)
        elif key in keys.STEP:
            angle = (angle + keys.STEP[key] * table.device.keys.stride(15) + 179) % 360 - 179
            move = FLY, angle


def _next_aim(state: State, piece: int, after: int) -> int | None:
    """The next angle clockwise that ends in a legal move with a target on the line."""
    pose = state.pose(piece)
    x, y = state.nose(pose)
    aims = []
    for enemy in state.enemies(piece):
        # The line of fire runs on from the template, so it points from where that swings.
        to_x, to_y = state.x[enemy] - x, state.y[enemy] - y
        distance = hypot(to_x, to_y)
        if not state.length < distance < 3 * state.length + 4 * state.half_base:
            continue
        centre = bearing(to_x, to_y) - pose[2]
        spread = 90 * to_mm(state.half_base) // to_mm(distance) + 1  # degrees, a little too many
        for tried in range(2 * spread + 1):
            angle = (centre + (tried + 1) // 2 * (1 if tried % 2 else -1) + 179) % 360 - 179
            end = state.destination(pose, (FLY, angle))
            on_line = enemy in state.targets(piece, end)
            if on_line and state.on_table(end) and not state.collisions(piece, (FLY, angle)):
                aims.append(angle)
                break
    return min(aims, key=lambda angle: (angle - after - 1) % 360) if aims else None
