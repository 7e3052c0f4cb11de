"""Biplanes with real dice, of which only the colour matters."""

from __future__ import annotations

from engine.biplanes.odds import COLOURS
from engine.biplanes.rules import ATTACKING, COLOUR
from ui.canvas import BODY, FOOT, WIDTH
from ui.dice import PITCH, draw_dice
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import LEFT, RIGHT, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow

_RED = COLOURS.index("red")
_DICE_Y, _WORD_Y = 13, 33


def ask_colour(table: Table[State]) -> Flow[Action]:
    """Ask which colour was rolled; B gives none.

    No answer is chosen at first, so a doubled A keys in nothing.
    """
    state, canvas = table.state, table.canvas
    is_attack = state.phase == ATTACKING
    name = table.name(state.turn if is_attack else state.target)
    colour = None
    canvas.page(f"{name}: roll to " + ("hit" if is_attack else "dodge"))
    while True:
        canvas.wipe(0, BODY, WIDTH, FOOT - BODY)
        for x, first in ((2, 1), (WIDTH - 3 * PITCH, 2)):
            draw_dice(canvas, x, _DICE_Y, (first, first + 2, first + 4), 7 * (colour != first % 2))
        if colour is None:
            canvas.centre("Which colour shows?", _WORD_Y)
            if not is_attack:
                canvas.centre(f"You need {COLOURS[state.colour]}.", _WORD_Y + 10)
        else:
            canvas.banner(COLOURS[colour].upper(), _WORD_Y)
        hints = f"{LEFT_RIGHT[0]} Red  {LEFT_RIGHT[1]} Green  {KEY_B} Back"
        canvas.footer(hints, f"{KEY_A} OK" * (colour is not None))
        key = yield from wait_for(LEFT, RIGHT, A, B)
        if key == B:
            return (COLOUR,)
        if key != A:
            colour = _RED if key == LEFT else 1 - _RED
        elif colour is not None:
            return COLOUR, colour
