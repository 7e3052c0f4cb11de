"""The duel in table mode: the players move on their own card, and say what happened."""

from __future__ import annotations

from engine.actions import CLEAR, FIRE
from engine.baron.odds import dive_ways, shot_ways
from engine.baron.rules import DECLARING, DIVE
from engine.cubes import RUSE
from games.baron.choices import ask_use, chance, turn_page
from games.cards.scoreboard import ARROWS, ICONS, ask, caption, page
from games.recap import or_recap
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import PITCH, draw_dice, draw_die, tumble
from ui.flows import counted, wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from games.table import Table
    from ui.keys import Flow

_DISTANCE_KEYS = (A, LEFT, DOWN, RIGHT)  # by distance. Up, which says Fire, is none of them.
_LAST_LINE = FOOT - LINE - 2


def decide(table: Table[State]) -> Flow:
    if table.state.phase != DECLARING:
        yield from or_recap(table, lambda: _call_move(table))
    elif (verb := (yield from or_recap(table, lambda: _declare(table)))) == FIRE:
        yield from _call_shot(table)
    elif verb is not None:
        table.decide((verb,))


def _call_move(table: Table[State]) -> Flow:
    """Ask how the move ended, and how many of the rival's marks it crossed."""
    state, canvas, cost = table.state, table.canvas, 0
    turn_page(table, " moves")
    draw_die(canvas, 8, BODY + 4, state.die)
    canvas.banner(f"Move {state.die}", BODY, 76, 3)
    canvas.centre(f"A dive scores 2: {chance(dive_ways())}", _LAST_LINE - LINE)
    answers = (RIGHT, "Done"), (UP, "Dived"), (DOWN, "Ruse")
    while True:
        if state.reserve:
            canvas.fill(0, _LAST_LINE, WIDTH, LINE, 0)
            paid = f", -{counted(cost, 'die', 'dice')}" * bool(cost)
            canvas.centre(
                f"{ARROWS[LEFT]} Crossed {cost} {ICONS[1 - state.mover]}{paid}", _LAST_LINE
            )
        key = yield from ask(table, *answers, (LEFT, ""))
        if key != LEFT:
            table.decide(({RIGHT: CLEAR, UP: DIVE, DOWN: RUSE}[key], cost))
            return
        cost = (cost + 1) % (state.reserve + 1)


def _declare(table: Table[State]) -> Flow[int]:
    state, canvas = table.state, table.canvas
    turn_page(table, ": next die")
    draw_dice(canvas, 24 - state.reserve * PITCH // 2, BODY + 8, [0] * state.reserve, 1)
    canvas.banner(f"{state.reserve} left", BODY + 4, 84, 3)
    why_not = "Guns jammed" if state.jammed else "No shot right after a dive" * state.must_move
    canvas.centre(why_not, _LAST_LINE)
    return (yield from ask_use(table, "Fire" * (not why_not)))


def _call_shot(table: Table[State]) -> Flow:
    """Ask for the distance, which has a key for each answer."""
    canvas = table.canvas
    turn_page(table, " fires")
    canvas.centre(f"Paths to {table.name(1 - table.state.mover)}?", BODY)
    for distance, key in enumerate(_DISTANCE_KEYS):
        middle = (2 * distance + 1) * WIDTH // 8
        canvas.centre(KEY_A if key == A else ARROWS[key], 25, middle - 8)
        canvas.banner(str(distance), 22, middle + 4)
        canvas.centre(chance(shot_ways(distance)), 41, middle)
    canvas.footer(KEY_B + " Back", "chance to hit")
    key = yield from wait_for(B, *_DISTANCE_KEYS)
    table.keys.let_go()
    if key != B:
        table.decide((FIRE, _DISTANCE_KEYS.index(key)))


def follow_ruse(table: Table[State], before: State, face: int) -> Flow:
    canvas, mover = table.canvas, table.name(before.mover)
    page(table, table.name(before.turn) + " follows")
    yield from tumble(table.canvas, table.speaker, 0, BODY + 1, (face,))
    canvas.banner(f"Go to a {face}", BODY + 1, 72)
    caption(table, f"Flip the card. Take the {face} that is nearest to {mover}")
    canvas.footer("", KEY_A + " OK")
    yield from wait_for(A)
