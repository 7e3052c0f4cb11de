"""The board as screens see it, with its pocket manners: sounds, dimming and sleep."""

from __future__ import annotations

import gc

from engine.dice import CURSOR_STREAM, DICE_STREAM, PILOT_STREAM, Chance, seeded
from saves.store import PREFERENCES, Store
from shell.modules import call
from ui.canvas import Canvas
from ui.keys import DOZE, Keys, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from boards.hardware import Board

BRIGHTEST = 5
DIM_MS, SLEEP_MS = 60_000, 300_000
_NOTE_MS = 45
_NAP_MS, _DEEP_NAP_MS = 4, 20


class Device:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.canvas = Canvas(board.panel)
        self.keys = Keys(board)
        self.store = Store(board.store)
        self.dice, self.cursors, self.pilots = (
            Chance(board.random_byte) if board.seed is None else seeded(board.seed, stream)
            for stream in (DICE_STREAM, CURSOR_STREAM, PILOT_STREAM)
        )
        self.presses = 0
        self.secret = False  # whether the screen is for one player's eyes
        self.brightness, self.sound = self.store.kept.get(PREFERENCES, b"\4\1")[:2]
        self._notes: list[int] = []
        self._note_at = self._active_at = board.ticks()
        self._dimmed = False
        self.set_brightness(self.brightness)

    def set_brightness(self, level: int) -> None:
        # The eye wants each step about twice the last.
        self.board.display.brightness = level * level / (BRIGHTEST * BRIGHTEST)

    def play_notes(self, hertz: Sequence[int]) -> None:
        """Start a tune, to be played while waiting for a key."""
        if self.sound:
            self._notes = list(hertz) + [0]

    def next_key(self, patience: int | None) -> int | None:
        """Show what has been drawn and wait for a key, or give None after `patience` ms."""
        board = self.board
        board.scan()  # so that a quick press is not missed between drawing and sending
        key = self.keys.poll() if self.keys.repeating else None
        if key is None:  # else the picture is already behind a held key
            self.canvas.show()
            if patience is None:  # now, nobody waits for it, and what is kept stays packed together
                gc.collect()
        began = board.ticks()
        while key is None:
            now = board.ticks()
            if self._notes and elapsed(now, self._note_at) >= _NOTE_MS:
                board.tone(self._notes.pop(0))
                self._note_at = now
            key = self.keys.poll()
            if key is not None:
                break
            if patience is not None and elapsed(now, began) >= patience:
                return None
            idle = elapsed(now, self._active_at)
            if idle >= SLEEP_MS:
                if self.secret:
                    return DOZE
                self._sleep()
            elif idle >= DIM_MS and not self._dimmed:
                self._dimmed = True
                self.set_brightness(0)
            self._nap(_NAP_MS)
        self._stir()
        self.presses += 1
        if self._notes:  # a note must not drone while the next screen is drawn
            self._notes = []
            board.tone(0)
        return key

    def _stir(self) -> None:
        self._active_at = self.board.ticks()
        if self._dimmed:
            self._dimmed = False
            self.set_brightness(self.brightness)

    def _sleep(self) -> None:
        self.board.light(False)
        while self.keys.poll() is None:
            self._nap(_DEEP_NAP_MS)
        self.keys.forget()
        self._stir()
        self.board.light(True)

    def _nap(self, milliseconds: int) -> None:
        if self.board.serial_line() == "export":
            call("saves.dump", "print_store", self.board.store)
        self.board.sleep(milliseconds)
