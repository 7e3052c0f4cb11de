"""The duel in table mode: the players move on their own card, and say what happened."""

from __future__ import annotations

from engine.actions import CLEAR, FIRE
from engine.baron.odds import REACH, dive_ways, shot_ways
from engine.baron.rules import DIVE
from engine.cubes import RUSE
from games.baron.choices import ask_use, chance, turn_page
from games.cards.scoreboard import ARROWS, ICONS, ask, caption, page
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import PITCH, draw_dice, draw_die, tumble
from ui.flows import counted, wait_for
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import DOWN, LEFT, MORE, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from games.table import Table
    from ui.keys import Flow

_DISTANCE = "distance"  # in table.notes: that of the last shot
_LAST_LINE = FOOT - LINE - 2


def call_move(table: Table[State]) -> Flow:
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


def declare(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    turn_page(table, ": next die")
    draw_dice(canvas, 24 - state.reserve * PITCH // 2, BODY + 8, [0] * state.reserve, 1)
    canvas.banner(f"{state.reserve} left", BODY + 4, 84, 3)
    why_not = "Guns jammed" if state.jammed else "No shot right after a dive" * state.must_move
    canvas.centre(why_not, _LAST_LINE)
    verb = yield from ask_use(table, "Fire" * (not why_not))
    if verb == FIRE:
        yield from _call_shot(table)
    else:
        table.decide((verb,))


def _call_shot(table: Table[State]) -> Flow:
    canvas, distance = table.canvas, table.notes.get(_DISTANCE, 2)
    turn_page(table, " fires")
    canvas.centre(f"Paths to {table.name(1 - table.state.mover)}?", BODY)
    canvas.footer(f"{LEFT_RIGHT} Paths  {KEY_B} Back", KEY_A + " Fire")
    while True:
        canvas.fill(0, BODY + LINE, WIDTH, FOOT - BODY - LINE, 0)
        canvas.banner(str(distance), BODY + 12, 44, 4)
        canvas.text(chance(shot_ways(distance)) + " to hit", 66, BODY + 22)
        key = yield from wait_for(A, B, *MORE)
        if key == A:
            table.notes[_DISTANCE] = distance
            table.decide((FIRE, distance))
        if key not in MORE:
            return
        distance = (distance + MORE[key]) % (REACH + 1)


def follow_ruse(table: Table[State], before: State, face: int) -> Flow:
    canvas, mover = table.canvas, table.name(before.mover)
    page(table, table.name(before.turn) + " follows")
    yield from tumble(table.canvas, table.speaker, 0, BODY + 1, (face,))
    canvas.banner(f"Go to a {face}", BODY + 1, 72)
    caption(table, f"Flip the card. Take the {face} that is nearest to {mover}")
    canvas.footer("", KEY_A + " OK")
    yield from wait_for(A)
