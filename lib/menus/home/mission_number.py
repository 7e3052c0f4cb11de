"""Keying in a random mission's number, a digit at a time."""

from __future__ import annotations

from ui.canvas import BODY, FOOT, WIDTH
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import BACK, LEFT, MORE, RIGHT, STEP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ui.canvas import Canvas
    from ui.keys import Flow

_PLACES = (1000, 100, 10, 1)
_FIRST_X, _PITCH, _DIGITS_Y, _NOTE_Y = 40, 16, 19, 45


def ask_number(canvas: Canvas, number: int, medals_for: Callable[[int], str]) -> Flow[int]:
    """Return the number, starting from this one, or 0 for B."""
    canvas.page("Mission by number")
    canvas.footer(f"{LEFT_RIGHT} Digit  {KEY_B} Back", KEY_A + " Open")
    at = 0
    while True:
        _draw(canvas, number, at, medals_for(number))
        key = yield
        if key in BACK or (key == A and number):
            return number if key == A else 0
        if key in (LEFT, RIGHT):
            at = (at + STEP[key]) % len(_PLACES)
        elif key in MORE:
            digit = number // _PLACES[at] % 10
            number += ((digit + MORE[key]) % 10 - digit) * _PLACES[at]


def _draw(canvas: Canvas, number: int, at: int, medals: str) -> None:
    canvas.wipe(0, BODY, WIDTH, FOOT - BODY)
    for index, place in enumerate(_PLACES):
        canvas.banner(str(number // place % 10), _DIGITS_Y, _FIRST_X + index * _PITCH)
    canvas.centre(UP_DOWN[0], BODY, _FIRST_X + at * _PITCH)
    canvas.centre(UP_DOWN[1], _DIGITS_Y + 15, _FIRST_X + at * _PITCH)
    if not number:
        canvas.centre("Pick from 1 to 9999", _NOTE_Y)
    else:
        canvas.centre(f"You have {medals}" if medals else "The same for everyone", _NOTE_Y)
