"""An attack in Jets: the odds, the choice, and the dice."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import FIRE, PASS, ROLL
from engine.game import find
from engine.jets.odds import SUCCESS, damage_ways
from engine.jets.phases import DEFENDING
from games.jets.pictures import called, draw_arc, draw_hp
from games.radar import PANEL, Radar
from games.table import HURT, UNHURT
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import draw_dice, tumble
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TOWARD, UP_DOWN
from ui.keys import DOWN, STEP, UP, A, B
from ui.odds import draw_histogram, percent
from ui.widgets import counted, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_DICE_X, _ATTACK_Y, _DEFENCE_Y = 16, 12, 29


def _draw_odds(canvas: Canvas, pools: tuple[int, int], hp: int) -> None:
    """The right of the screen: the dice, the damage to expect, and the chances to hit and kill."""
    attack, defence = pools
    ways = damage_ways(attack, defence)
    total = sum(ways)
    canvas.wipe(PANEL, BODY - 1, WIDTH - PANEL, FOOT - BODY + 1)
    draw_histogram(canvas, PANEL, BODY, ways)
    canvas.text("Hit " + percent(total - ways[0], total), PANEL, FOOT - 2 * LINE - 1)
    canvas.text("Kill " + percent(sum(ways[hp:]), total), PANEL, FOOT - LINE - 1)
    canvas.right(f"{attack} v {defence}", FOOT - 2 * LINE - 1)
    canvas.right(f"{hp} HP", FOOT - LINE - 1)


def aim(table: Table[State]) -> Flow:
    """Show the odds of each shot, and let the player fire or hold."""
    state, canvas, piece = table.state, table.canvas, table.state.active
    if state.makes_calls:
        bands = {enemy: state.shot_range(piece, enemy) for enemy in state.enemies(piece)}
        targets = sorted([enemy for enemy in bands if bands[enemy]], key=lambda e: bands[e] * 8 + e)
    else:
        targets = state.enemies(piece)
    cursor, band, redraw = 0, 2, True
    if table.memory.get(piece) in targets:
        cursor = targets.index(table.memory[piece])
    while True:
        target = targets[cursor]
        if redraw:
            _draw_target(table, target, len(targets) > 1)
        if state.makes_calls:
            band = bands[target]
        else:
            canvas.fill(0, FOOT - LINE - 1, PANEL - 4, LINE, 0)
            canvas.text(f"{LEFT_RIGHT} Range {band}", 0, FOOT - LINE - 1)
        _draw_odds(canvas, state.pools(piece, target, band), state.hp[target])
        key = yield from wait_for(A, B, *STEP)
        if key in (A, B):
            break
        redraw = state.makes_calls or key in (UP, DOWN)
        if redraw:
            cursor = (cursor + STEP[key]) % len(targets)
        else:
            band = (band + STEP[key] - 1) % 3 + 1
    table.memory[piece] = target
    shot = (FIRE, target) if state.makes_calls else (FIRE, target, band)
    table.decide(shot if key == A else (PASS,))


def _draw_target(table: Table[State], target: int, has_others: bool) -> None:
    state, canvas, piece = table.state, table.canvas, table.state.active
    title = f"{state.names[piece]}{TOWARD}{state.names[target]}"
    if state.makes_calls:
        canvas.page(title + (" " + UP_DOWN) * has_others, state.explain_shot(piece, target))
        radar = Radar(canvas, state, (state.pose(piece), state.pose(target)))
        draw_arc(radar, state, piece)
    else:
        canvas.page(title, "A shot in arc?")
        canvas.text((UP_DOWN + " ") * has_others + "Target", 0, BODY)
        canvas.text(called(state, target, 42), 0, BODY + LINE + 1)
        draw_hp(canvas, state, target, 0, BODY + 2 * LINE + 1, PANEL - 4)
    if state.makes_calls:
        canvas.text(KEY_A + " Fire", PANEL, FOOT)
        canvas.right(KEY_B + " Pass", FOOT)
    else:
        canvas.footer(KEY_B + " No shot", KEY_A + " Fire")


def outcome(name: str, events: list[Event]) -> str:
    """What an attack did to its target; nothing if the defence has yet to roll."""
    if find(events, kinds.DESTROYED):
        return name + " is destroyed!"
    if damaged := find(events, kinds.DAMAGED):
        return f"{name} loses {damaged[2]} HP"
    return name + " is unharmed" if find(events, kinds.UNHARMED) else ""


def report_roll(table: Table[State], before: State, faces: Action, events: list[Event]) -> Flow:
    """The attack dice, the defence dice beneath them, and what came of it."""
    state, canvas, target = table.state, table.canvas, before.target
    shooter, name = before.names[before.active], before.names[target]
    fresh = canvas.holds != "attack dice"
    if fresh:
        canvas.page(f"{shooter} fires at {name}", f"Range {before.band}")
        canvas.text(shooter, 0, _ATTACK_Y + 4)
    count = find(events, kinds.HITS_MADE, kinds.BLOCKS_MADE)
    y, tally = _ATTACK_Y, counted(count[1], "hit")
    if count[0] == kinds.BLOCKS_MADE:
        if fresh:  # there are none to draw if the history is gone
            draw_dice(canvas, _DICE_X, y, table.latest(ROLL, skip=1)[1:], SUCCESS)
        y, tally = _DEFENCE_Y, f"{tally}, {count[2]} blocked"
        canvas.text(name, 0, y + 4)
    yield from tumble(table.device, _DICE_X, y, faces, SUCCESS)
    canvas.show_part()
    canvas.fill(0, FOOT - 10, WIDTH, LINE, 0)
    canvas.text(tally, 0, FOOT - 10)
    canvas.holds = "attack dice" * (state.phase == DEFENDING)
    if state.phase == DEFENDING:
        canvas.footer("", f"{KEY_A} {name} defends")
    else:
        canvas.footer(outcome(name, events), KEY_A)
        draw_hp(canvas, state, target, 82, FOOT - 10, 46)
        table.device.play_notes(HURT if find(events, kinds.DAMAGED) else UNHURT)
    yield from wait_for(A)
