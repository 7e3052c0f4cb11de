"""Presses from switch events: repeating when held, and with a long B for the menu."""

# build: joins ui.canvas
# build: public

from __future__ import annotations

from boards.keys.switches import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from typing_extensions import TypeVar

    from boards.hardware import Board, KeyEvent

    # A screen is a generator that returns its Answer. `key = yield` waits for a key, and
    # `key = yield 50` for at most that many milliseconds, after which the key is None.
    Answer = TypeVar("Answer", default=None)
    Flow = Generator[Any, int, Answer]
    # The loop is one too. It yields how many milliseconds to sleep.
    Naps = Generator[int, None, Answer]

BUSY = -1  # yielded by a flow at work: the loop has a turn, but no key is taken
UP, DOWN, LEFT, RIGHT, A, B = range(6)
MENU = 6  # B, held
DOZE = 7  # sent to a secret screen as the display goes to sleep
PHONE = 8  # a phone has claimed a seat or answered; sent only to a screen that listens for it
BACK = (B, MENU)
STEP = {UP: -1, DOWN: 1, LEFT: -1, RIGHT: 1}  # along a list
MORE = {UP: 1, DOWN: -1, LEFT: -1, RIGHT: 1}  # of a number

_MENU_MS = 600
_OUT_OF_ORDER_MS = 1 << 28  # a longer "hold" is two times out of order on the wrapping clock
_FIRST_REPEAT_MS, _REPEAT_MS = 400, 110


class Keys:
    # build: overlay shell.booting
    def __init__(self, board: Board) -> None:
        self._board = board
        self._held: int | None = None
        self._pressed_at = 0
        self._next: KeyEvent | None = None
        self._repeats = 0
        self.presses = self.last = 0  # how many keys the screens have been given, and the last

    @property
    def repeating(self) -> bool:
        return self._held is not None and self._repeats > 0

    def stride(self, most: int) -> int:
        """Return how far this press should move a number: further as its key stays down."""
        return min(most, 1 if self._repeats < 4 else 5 if self._repeats < 12 else 25)

    def forget(self) -> None:
        """Drop what was pressed before now, and stop a held key from repeating."""
        while self._board.key_event():
            pass
        self._next = None
        self.let_go()

    def let_go(self) -> None:
        """Stop a held key from repeating."""
        self._held = None

    def poll(self) -> int | None:
        # A hold is timed by its events, so a slow screen gets as many repeats as a quick one.
        while True:
            event = self._next = self._next or self._board.key_event()
            if not event:
                return None if self._held is None else self._while_held(self._board.ticks(), False)
            key, pressed, when = event
            if self._held is not None and (pressed is not False or key == self._held):
                # A release or another key ends the hold. First give any repeats that are due.
                owed = self._while_held(when, True)
                if owed is not None:
                    return owed
            self._next = None
            if pressed is not False:
                self._held, self._pressed_at, self._repeats = key if pressed else None, when, 0
                if key != B:  # B waits to see whether it is held
                    return key

    def _while_held(self, until: int, let_go: bool) -> int | None:
        key, held_for = self._held, elapsed(until, self._pressed_at)
        if held_for > _OUT_OF_ORDER_MS:
            held_for = 0
        if key in STEP and held_for >= _FIRST_REPEAT_MS + self._repeats * _REPEAT_MS:
            self._repeats += 1
            return key
        if key == B and (let_go or held_for >= _MENU_MS):
            self._held = None
            return MENU if held_for >= _MENU_MS else B
        if let_go:
            self._held = None
        return None
