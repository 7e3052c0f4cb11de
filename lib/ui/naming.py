"""Spelling a name with the pad."""

from __future__ import annotations

from ui.canvas import WIDTH
from ui.font import fit, plain
from ui.icons import KEY_A, KEY_B, POINTER, UP_DOWN
from ui.keys import BACK, DOWN, STEP, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow

_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-abcdefghijklmnopqrstuvwxyz"
_PITCH, _LETTERS_Y = 9, 20
_CLEAR, _CLEAR_X, _CLEAR_Y = "Clear all", 44, 40


def edit_text(canvas: Canvas, title: str, text: str, length: int) -> Flow[str | None]:
    """Let the player edit up to 14 letters. Return the text, or None if cancelled.

    Edited text loses its spare spaces, and may be empty. Untouched text comes back as it was.
    """
    letters = list((plain(text) + " " * length)[:length])
    canvas.page(fit(title, 120))
    left = (WIDTH - length * _PITCH) // 2 + 1
    canvas.text(_CLEAR, _CLEAR_X, _CLEAR_Y)
    cursor, changed, is_on_clear = 0, False, None  # one past the last letter is _CLEAR
    while True:
        if is_on_clear != (cursor == length):
            is_on_clear = cursor == length
            canvas.fill(0, _CLEAR_Y, _CLEAR_X, 8, 0)
            canvas.text(POINTER * is_on_clear, _CLEAR_X - 7, _CLEAR_Y)
            canvas.footer(
                f"{UP_DOWN} Letter  {KEY_B} Cancel", KEY_A + (" Clear" if is_on_clear else " Done")
            )
        canvas.fill(0, _LETTERS_Y, WIDTH, 12, 0)
        for place, letter in enumerate(letters):
            canvas.centre(letter, _LETTERS_Y, left + 3 + place * _PITCH)
            canvas.fill(left + place * _PITCH, _LETTERS_Y + 9, 7, 3 if place == cursor else 1)
        key = yield
        if key in BACK:
            return None
        if key == A and is_on_clear:
            letters, cursor, changed = [" "] * length, 0, True
        elif key == A:
            return " ".join("".join(letters).split()) if changed else text
        elif key in (UP, DOWN) and not is_on_clear:
            at = max(0, _LETTERS.find(letters[cursor])) - STEP[key]
            letters[cursor], changed = _LETTERS[at % len(_LETTERS)], True
        elif key in STEP:
            cursor = (cursor + STEP[key]) % (length + 1)
