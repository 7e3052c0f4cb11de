"""The dice in hand: showing them, and choosing some to turn or roll again."""

from __future__ import annotations

from engine.solo.rules import CHANGE, REROLL
from ui.canvas import FOOT, WIDTH
from ui.dice import PITCH, SIZE, draw_dice, draw_die
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.game import Action
    from ui.canvas import Canvas
    from ui.keys import Flow

_TOP = 25


def small(hand: Sequence[int]) -> str:
    """The dice as text. At this size digits are easier to read than pips."""
    return " ".join([str(face) for face in hand])


def pick_change(canvas: Canvas, hand: list[int]) -> Flow[Action | None]:
    """A CHANGE action, or None to leave the dice as they are."""
    turned = hand[:]

    def turn(index: int, x: int, key: int) -> None:
        face = (turned[index] - STEP[key] - 1) % 6 + 1
        turned[:] = hand  # only one die may change
        turned[index] = face
        draw_dice(canvas, x - index * PITCH, _TOP, turned)

    if (yield from _browse(canvas, "C: turn one die", "New face", hand, turn)) is not None:
        for old, new in zip(hand, turned):
            if old != new:
                return CHANGE, old, new
    return None


def pick_reroll(canvas: Canvas, hand: list[int]) -> Flow[Action | None]:
    """A REROLL action, or None to leave the dice as they are."""
    marked = [False] * len(hand)

    def mark(index: int, x: int, key: int) -> None:
        marked[index] = not marked[index]
        draw_die(canvas, x, _TOP, hand[index], not marked[index])

    done = yield from _browse(canvas, "R: roll any again", "Mark a die", hand, mark)
    faces = tuple([face for face, chosen in zip(hand, marked) if chosen])
    return (REROLL,) + faces if faces and done is not None else None


def _browse(
    canvas: Canvas,
    title: str,
    up_down: str,
    hand: list[int],
    on_up_down: Callable[[int, int, int], None],
) -> Flow[int | None]:
    """Move along the hand until A, which gives the die's index, or B, which gives None."""
    canvas.page(title)
    canvas.centre(f"{LEFT_RIGHT} Die   {UP_DOWN} {up_down}", 13)
    canvas.footer(KEY_B + " Leave them", KEY_A + " Done")
    left, index = (WIDTH - len(hand) * PITCH) // 2 + 1, 0
    draw_dice(canvas, left, _TOP, hand)
    while True:
        x = left + index * PITCH
        canvas.fill(x, FOOT - 14, SIZE, 2)
        key = yield
        if key in (A, B):
            return index if key == A else None
        if key in (UP, DOWN):
            on_up_down(index, x, key)
        elif key in STEP:
            canvas.fill(x, FOOT - 14, SIZE, 2, 0)
            index = (index + STEP[key]) % len(hand)
