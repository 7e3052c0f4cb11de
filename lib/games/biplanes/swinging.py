"""Swinging the template, with a ghost of where the plane would end."""

# build: joins games.biplanes.tracked

from __future__ import annotations

from engine.biplanes.rules import BARREL, FLY, LEFT, RIGHT
from engine.geometry import bearing, hypot, to_mm
from games.biplanes.panel import PANEL, ROOM, draw_fire, named
from games.biplanes.pictures import barrels, in_words
from games.planes.radar import CLOSE
from games.planes.screens import open_radar
from games.table import HINTED
from ui import keys
from ui.canvas import BODY, LINE
from ui.icons import KEY_A, LEFT_RIGHT, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action
    from engine.geometry import Pose
    from games.table import Table
    from ui.keys import Flow

_SWING = 5  # degrees to a press; close up it is one


def choose_move(table: Table[State]) -> Flow:
    state, canvas, pad, piece = table.state, table.canvas, table.keys, table.state.turn
    pose, reach = state.pose(piece), state.length + 2 * state.half_base
    can_aim = table.setup["aim"] == "assisted"
    canvas.page(f"{table.name(piece)}: fly {state.names[piece]}", barrels(state, piece))
    around = (pose[0] - reach, pose[1] - reach), (pose[0] + reach, pose[1] + reach)
    radar = open_radar(table, state, piece, around, True, PANEL - 3, [piece])
    hints = f"{LEFT_RIGHT} Turn  {UP_DOWN[0]} {'Aim' if can_aim else 'Zoom'}  {UP_DOWN[1]} Roll"
    move: Action = table.notes.pop("hinted verb", FLY), table.notes.pop(HINTED, 0)
    before_aim, shown, offered, has_no_aim = move, [""] * 5, None, False
    is_picked = False  # no move is chosen at first, or a doubled A would fly it
    while True:
        end = state.destination(pose, move)
        is_legal, call = _judge(table, move, end, has_no_aim)
        radar.template(pose, end)
        draw_fire(radar, state, end)
        radar.ghost(end)
        radar.show()
        canvas.show_part()
        _tell(table, shown, in_words(move) + ("No shot" * (has_no_aim and not is_legal),) + call)
        if (hint := (KEY_A + (" Fly" if is_picked else " Pick")) * is_legal) != offered:
            canvas.footer(hints, offered := hint)
        key = yield
        if key == keys.A and is_legal and is_picked:
            table.decide(move)
            return
        angle, has_no_aim = move[1] if move[0] == FLY else 0, False
        is_picked = is_picked or key != keys.B
        if key == keys.UP and (pad.repeating or not can_aim):
            move = before_aim if can_aim else move  # the press that began the hold has aimed
            pad.let_go()
            radar.zoom()
        elif key == keys.UP:
            before_aim, aimed = move, _next_aim(state, piece, angle)
            move, has_no_aim = (move, True) if aimed is None else ((FLY, aimed), False)
        elif key == keys.DOWN:
            side = LEFT if move[0] == FLY else move[1] + 1
            move = (BARREL, side) if side <= RIGHT else (FLY, 0)
        elif key in keys.STEP:
            step = (1 if radar.zoomed == CLOSE else _SWING) * pad.stride(3)
            move = FLY, (angle + keys.STEP[key] * step + 179) % 360 - 179


def _judge(
    table: Table[State], move: Action, end: Pose, has_no_aim: bool
) -> tuple[bool, tuple[str, str]]:
    """Return whether the move is legal, and two lines on what would come of it."""
    state, piece = table.state, table.state.turn
    if not state.on_table(end):
        return False, ("Off the", "table")
    if met := state.collisions(piece, move):
        may_ram = bool(state.overruled) or state.may_ram(piece)
        return may_ram, ("Rams" if may_ram else "Too near", named(table, met))
    if targets := state.targets(piece, end):
        return True, ("Can hit", named(table, targets))
    return True, ("No shot", "in reach" * has_no_aim)


def _tell(table: Table[State], shown: list[str], lines: tuple[str, ...]) -> None:
    """Write those lines of the panel that have changed."""
    for row, line in enumerate(lines):
        if line != shown[row]:
            if shown[row]:
                table.canvas.fill(PANEL, BODY + row * LINE, ROOM, LINE - 1, 0)
            table.canvas.text(line, PANEL, BODY + row * LINE)
            shown[row] = line


def _next_aim(state: State, piece: int, after: int) -> int | None:
    """Return the next angle clockwise that ends in a legal move with a target on the line."""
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
