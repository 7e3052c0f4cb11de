"""The dice in hand: choosing some to turn or roll again."""

from __future__ import annotations

from engine.actions import PASS
from engine.solo.rules import CHANGE, REROLL
from ui.canvas import WIDTH
from ui.dice import PITCH, SIZE, draw_dice, draw_die
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import DOWN, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action
    from ui.canvas import Canvas
    from ui.keys import Flow

_TOP = 23


def row_left(count: int) -> int:
    """Return where a centred row of this many dice starts."""
    return (WIDTH - count * PITCH) // 2 + 1


def alter_dice(canvas: Canvas, verb: int, hand: list[int]) -> Flow[Action | None]:
    """Return an action of this verb, CHANGE or REROLL; PASS if the dice were left; or None for
    back.
    """
    return (_pick_change if verb == CHANGE else _pick_reroll)(canvas, hand)


def _pick_change(canvas: Canvas, hand: list[int]) -> Flow[Action | None]:
    turned = hand[:]

    def turn(index: int, key: int) -> bool:
        face = (turned[index] - STEP[key] - 1) % 6 + 1
        turned[:] = hand  # only one die may change
        turned[index] = face
        draw_dice(canvas, row_left(len(hand)), _TOP, turned)
        return turned != hand

    if not (yield from _browse(canvas, "C: turn one die", "Turn", hand, turn)):
        return None
    for old, new in zip(hand, turned):
        if old != new:
            return CHANGE, old, new
    return (PASS,)


def _pick_reroll(canvas: Canvas, hand: list[int]) -> Flow[Action | None]:
    marked = [False] * len(hand)

    def mark(index: int, key: int) -> bool:
        marked[index] = not marked[index]
        draw_die(canvas, row_left(len(hand)) + index * PITCH, _TOP, hand[index], not marked[index])
        return any(marked)

    if not (yield from _browse(canvas, "R: roll any again", "Mark", hand, mark)):
        return None
    faces = tuple([face for face, chosen in zip(hand, marked) if chosen])
    return (REROLL,) + faces if faces else (PASS,)


def _browse(
    canvas: Canvas, title: str, verb: str, hand: list[int], alter: Callable[[int, int], bool]
) -> Flow[bool]:
    """Move along the hand until A or B; return whether it was A.

    Up and down `alter` the die at the cursor, which says whether the hand now differs.
    """
    canvas.page(title)
    keys, left, index = f"{UP_DOWN} {verb}  {KEY_B} Back", row_left(len(hand)), 0
    canvas.footer(keys, KEY_A + " Pass")
    draw_dice(canvas, left, _TOP, hand)
    while True:
        x = left + index * PITCH
        canvas.fill(x, _TOP + PITCH, SIZE, 2)
        key = yield
        if key in (A, B):
            return key == A
        if key in (UP, DOWN):
            canvas.footer(keys, KEY_A + (" Done" if alter(index, key) else " Pass"))
        elif key in STEP:
            canvas.fill(x, _TOP + PITCH, SIZE, 2, 0)
            index = (index + STEP[key]) % len(hand)
