"""Spelling a name with the pad."""

from __future__ import annotations

from ui.canvas import BODY, WIDTH
from ui.font import fit, plain
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import BACK, DOWN, STEP, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas
    from ui.keys import Flow

_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-abcdefghijklmnopqrstuvwxyz"
_PITCH = 9


def edit_text(canvas: Canvas, title: str, text: str, length: int) -> Flow[str | None]:
    """The text as edited, without spare spaces, so it may be empty. None if cancelled.

    Up to 14 letters fit. Left untouched, it comes back whole, accents and all.
    """
    letters = list((plain(text) + " " * length)[:length])
    canvas.page(fit(title, 120))
    canvas.centre(f"{LEFT_RIGHT} Place   {UP_DOWN} Letter", BODY + 2)
    canvas.footer(KEY_B + " Cancel", KEY_A + " Done")
    left = (WIDTH - length * _PITCH) // 2 + 1
    cursor, changed = 0, False
    while True:
        canvas.fill(0, 30, WIDTH, 12, 0)
        for place, letter in enumerate(letters):
            canvas.centre(letter, 30, left + 3 + place * _PITCH)
            canvas.fill(left + place * _PITCH, 39, 7, 3 if place == cursor else 1)
        key = yield
        if key in BACK:
            return None
        if key == A:
            return " ".join("".join(letters).split()) if changed else text
        if key in (UP, DOWN):
            at = max(0, _LETTERS.find(letters[cursor])) - STEP[key]
            letters[cursor], changed = _LETTERS[at % len(_LETTERS)], True
        elif key in STEP:
            cursor = (cursor + STEP[key]) % length
