"""Swinging the template, with a ghost of where the plane would end."""

from __future__ import annotations

from engine.biplanes.rules import BARREL, FLY, LEFT, RIGHT
from engine.geometry import bearing, hypot, to_mm
from games.biplanes.panel import PANEL, ROOM, draw_fire, named
from games.biplanes.pictures import barrels, in_words
from games.planes import ZOOM, open_radar
from games.radar import CLOSE
from ui import keys
from ui.canvas import BODY, LINE
from ui.icons import KEY_A, LEFT_RIGHT, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow

_SWING = 5  # degrees to a press; close up it is one


def choose_move(table: Table[State]) -> Flow:
    """It starts with no ghost, so that a doubled A flies nowhere."""
    state, canvas, pad, piece = table.state, table.canvas, table.device.keys, table.state.turn
    pose, reach = state.pose(piece), state.length + 2 * state.half_base
    can_aim = table.setup["aim"] == "assisted"
    canvas.page(f"{table.name(piece)}: fly {state.names[piece]}", barrels(state, piece))
    around = (pose[0] - reach, pose[1] - reach), (pose[0] + reach, pose[1] + reach)
    radar = open_radar(table, state, piece, around + (pose, pose), True, PANEL - 3)
    radar.show()
    hints = f"{LEFT_RIGHT} Turn  {UP_DOWN[0]} {'Aim' if can_aim else 'Zoom'}"
    is_hinted, shown = "hinted move" in table.memory, [""] * 5
    move: Action = table.memory.pop("hinted verb", FLY), table.memory.pop("hinted move", 0)
    canvas.footer(hints, KEY_A + (" The hint" if is_hinted else " Straight"))
    hints += f"  {UP_DOWN[1]} Roll"
    _tell(table, shown, ["Swing your", "template.", "", "Hold " * can_aim, ZOOM * can_aim])
    before = move
    is_legal: bool | None = None
    may_ram: bool | None = None
    while True:
        key = yield
        note: list[str] = []
        angle = move[1] if move[0] == FLY else 0
        if key == keys.A and is_legal:
            table.decide(move)
            return
        if key == keys.UP and (pad.repeating or not can_aim):
            move = before if can_aim else move  # the press that began the hold has aimed
            pad.let_go()
            radar.zoom()
        elif key == keys.UP:
            before, aimed = move, _next_aim(state, piece, angle)
            move, note = (move, ["None in", "reach"]) if aimed is None else ((FLY, aimed), note)
        elif key == keys.DOWN:
            side = LEFT if move[0] == FLY else move[1] + 1
            move = (BARREL, side) if side <= RIGHT else (FLY, 0)
        elif key in keys.STEP:
            step = 1 if radar.zoomed == CLOSE else _SWING
            move = FLY, (angle + keys.STEP[key] * min(15, step * pad.stride(3)) + 179) % 360 - 179
        elif key != keys.A:
            continue
        end = state.destination(pose, move)
        met, was_legal, is_legal = state.collisions(piece, move), is_legal, state.on_table(end)
        if not is_legal:
            note = ["Off the", "table"]
        elif met:
            if may_ram is None:  # worked out only if it comes up: it tries every move
                may_ram = bool(state.overruled) or state.may_ram(piece)
            is_legal, note = may_ram, ["Rams" if may_ram else "Too near", named(table, met)]
        elif targets := state.targets(piece, end):
            note = ["Can hit", named(table, targets)]
        radar.template(pose, end)
        draw_fire(radar, state, end)
        radar.ghost(end)
        radar.show()
        canvas.show_part()
        _tell(table, shown, list(in_words(move)) + [""] + (note or ["No shot", ""]))
        if is_legal != was_legal:
            canvas.footer(hints, f"{KEY_A} Fly" * is_legal)


def _tell(table: Table[State], shown: list[str], lines: list[str]) -> None:
    """Write those lines of the panel that have changed."""
    for row, line in enumerate(lines):
        if line != shown[row]:
            if shown[row]:
                table.canvas.fill(PANEL, BODY + row * LINE, ROOM, LINE - 1, 0)
            table.canvas.text(line, PANEL, BODY + row * LINE)
            shown[row] = line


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
