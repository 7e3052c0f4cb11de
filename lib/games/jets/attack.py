"""An attack in Jets: the odds, the choice, and the dice."""

from __future__ import annotations

from engine.actions import FIRE, PASS, ROLL
from engine.jets.odds import SUCCESS, damage_ways, successes
from engine.jets.rules import ATTACKING, DEFENDING, HITS
from games.jets.pictures import called, draw_arc, draw_hp
from games.radar import PANEL, Radar
from shell.table import HURT, UNHURT
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import draw_dice, draw_die, tumble
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TOWARD, UP_DOWN
from ui.keys import DOWN, RIGHT, STEP, UP, A, B
from ui.odds import draw_histogram, percent
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from shell.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_DICE_X, _ATTACK_Y, _DEFENCE_Y = 16, 12, 29


def _draw_odds(canvas: Canvas, pools: tuple[int, int], hp: int) -> None:
    """The right of the screen: the dice, the damage to expect, and the chances to hit and kill."""
    attack, defence = pools
    ways = damage_ways(attack, defence)
    total = sum(ways)
    canvas.fill(PANEL, BODY - 1, WIDTH - PANEL, FOOT - BODY + 1, 0)
    draw_histogram(canvas, PANEL, BODY, ways)
    canvas.text("Hit " + percent(total - ways[0], total), PANEL, FOOT - 2 * LINE - 1)
    canvas.text("Kill " + percent(sum(ways[hp:]), total), PANEL, FOOT - LINE - 1)
    canvas.right(f"{attack} v {defence}", FOOT - 2 * LINE - 1)
    canvas.right("dice", FOOT - LINE - 1)


def aim(table: Table) -> Flow:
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
    table.play(shot if key == A else (PASS,))


def _draw_target(table: Table, target: int, has_others: bool) -> None:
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
    canvas.text(KEY_A + " Fire", PANEL, FOOT)
    canvas.right(KEY_B + " Pass", FOOT)


def key_in_hits(table: Table) -> Flow:
    """Real dice: only the count of 4, 5 and 6 matters."""
    state, canvas = table.state, table.canvas
    dice, attacking = state.dice_due(), state.phase == ATTACKING
    roller = state.names[state.active if attacking else state.target]
    canvas.page(
        f"{roller}: roll {dice} {'die' if dice == 1 else 'dice'}",
        "Attack" if attacking else "Defence",
    )
    canvas.centre("How many show 4, 5 or 6?", 13)
    canvas.footer(LEFT_RIGHT + " Count", KEY_A + " OK")
    count = (dice + 1) // 2
    while True:
        _draw_counted(canvas, (WIDTH - dice * 16) // 2, 25, dice, count)
        canvas.fill(0, 43, WIDTH, LINE, 0)
        canvas.centre(_plural(count, "hit" if attacking else "block"), 43)
        key = yield from wait_for(A, *STEP)
        if key == A:
            return HITS, count
        count = (count + (1 if key in (UP, RIGHT) else -1)) % (dice + 1)


def report_roll(table: Table, before: State, roll: Action) -> Flow:
    """The attack dice, the defence dice beneath them, and what came of it."""
    state, canvas, target = table.state, table.canvas, before.target
    attack, defence = before.pools(before.active, target, before.band)
    names = before.names[before.active], before.names[target]
    if roll[0] == HITS and state.phase == DEFENDING:
        return  # they have just counted those dice themselves
    canvas.page(f"{names[0]} fires at {names[1]}", f"Range {before.band}")
    canvas.text(names[0], 0, _ATTACK_Y + 4)
    y, dice = _ATTACK_Y, attack
    if before.phase == DEFENDING:
        index = table.last(ROLL, HITS, skip=1)
        earlier = (HITS, before.hits) if index is None else table.match.log[index]
        if earlier[0] == ROLL:
            draw_dice(canvas, _DICE_X, y, earlier[1:], SUCCESS)
        else:
            _draw_counted(canvas, _DICE_X, y, attack, before.hits)
        y, dice = _DEFENCE_Y, defence
        canvas.text(names[1], 0, y + 4)
    if roll[0] == ROLL:
        yield from tumble(table.device, _DICE_X, y, roll[1:], SUCCESS)
    else:
        _draw_counted(canvas, _DICE_X, y, dice, roll[1])
    count = successes(roll[1:]) if roll[0] == ROLL else roll[1]
    tally = _plural(count, "hit")
    if before.phase == DEFENDING:
        tally = f"{_plural(before.hits, 'hit')}, {count} blocked"
    canvas.text(tally, 0, FOOT - 10)
    if state.phase == DEFENDING:
        canvas.footer("", f"{KEY_A} {names[1]} defends")
    else:
        damage = before.hp[target] - state.hp[target]
        outcome = f"loses {damage} HP" if damage else "is unharmed"
        canvas.footer(f"{names[1]} {outcome if state.hp[target] else 'is destroyed!'}", KEY_A)
        draw_hp(canvas, state, target, 82, FOOT - 10, 46)
        table.device.play_notes(HURT if damage else UNHURT)
    yield from wait_for(A)


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _draw_counted(canvas: Canvas, x: int, y: int, dice: int, count: int) -> None:
    for index in range(dice):
        draw_die(canvas, x + index * 16, y, 0, index < count)
