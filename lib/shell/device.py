"""The board as screens see it, and the one loop that waits for keys, time, serial and phones."""

from __future__ import annotations

from engine.dice import CURSOR_STREAM, DICE_STREAM, PILOT_STREAM, Chance, seeded
from saves.saver import Saver
from saves.store import PREFERENCES
from shell.memory import Heap
from ui.canvas import Canvas
from ui.keys import BUSY, Keys, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from boards.hardware import Board
    from phones.service import Phones

BRIGHTEST = 5
IDLE_STEP_MS = 30_000
# Brightness, sound, animations; then the steps from the last key to dimming, sleep and power-down.
_USUAL_PREFERENCES = b"\4\1\1\2\x0a\x3c"
SLEEP_AFTER, OFF_AFTER = 4, 5
AT_HOME, IN_A_GAME = 1, 2  # the note of a deep sleep; the game's index is added to the second
_NOTE_MS = 45
NAP_MS = 2


class Restoring(Exception):
    """A computer offers a backup, so every flow is left. It names the game in play, if any."""


class Device:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.canvas = Canvas(board.panel)
        self.keys = Keys(board)
        self.heap = Heap(board.free_heap)
        self.saver = Saver(board, self.heap)
        self.store = self.saver.store
        self.heap.buffers.append(self.store.journal.drop_copy)
        self.dice, self.cursors, self.pilots = (
            Chance(board.random_byte) if board.seed is None else seeded(board.seed, stream)
            for stream in (DICE_STREAM, CURSOR_STREAM, PILOT_STREAM)
        )
        self.presses = self.last_key = 0
        self.secret = False  # whether the screen is for one player's eyes
        self.chore: Iterator[None] | None = None  # done a step at a time, while no key comes
        self.errand: Iterator[None] | None = None  # the same, once there is no chore
        self.phones: Phones | None = None  # while they are on
        self._notes: list[int] = []
        self._note_at = self._active_at = board.ticks()
        self.nap_ms, self.has_chirped = NAP_MS, False
        board.panel.on_recovery = self.keys.forget
        self.take_preferences()
        if board.network:
            from menus.home.phones import at_boot

            at_boot(self)

    def take_preferences(self) -> None:
        kept = self.saver.kept(PREFERENCES)
        self.preferences = (kept + _USUAL_PREFERENCES[len(kept) :])[: len(_USUAL_PREFERENCES)]
        self.brightness, self.sound, motion, dim_after = self.preferences[:SLEEP_AFTER]
        self.board.motion = self.board.allows_motion and motion != 0
        self._dim_ms = dim_after * IDLE_STEP_MS
        self.set_brightness(self.brightness)

    def set_brightness(self, level: int) -> None:
        # The eye wants each step about twice the last.
        self.board.panel.dim(level * level / (BRIGHTEST * BRIGHTEST))

    def play_notes(self, hertz: Sequence[int]) -> None:
        """Start a tune, to be played while waiting for a key."""
        if self.sound:
            self._notes = list(hertz) + [0]

    def next_key(self, patience: int | None) -> int | None:
        """Show what has been drawn and wait for a key, or give None after `patience` ms."""
        board, keys = self.board, self.keys
        board.scan()
        if patience == BUSY:
            self._attend(board.ticks())
            return None
        key = keys.poll() if keys.repeating else None
        if key is None:
            self.canvas.show()
        else:  # the picture is already behind a held key, but the save must not be
            self.saver.attend(True)
        began, is_tidy = board.ticks(), patience is not None
        while key is None and (key := keys.poll()) is None:
            now = board.ticks()
            if key := self._attend(now):
                break
            if patience is not None and elapsed(now, began) >= patience:
                return None
            if not is_tidy:
                is_tidy = True
                self.heap.tidy()
            elif job := self.chore or self.errand:
                self._do_chore(job)
            elif patience is not None or elapsed(now, self._active_at) < self._dim_ms:
                board.sleep(self.nap_ms)
            elif (after_rest := self._rest()) is not None:
                return after_rest
        self._stir()
        self.presses += 1
        self.last_key = key
        if self._notes:  # a note must not drone while the next screen is drawn
            self._notes = []
            board.tone(0)
        return key

    def _attend(self, now: int) -> int | None:
        """All that goes on whatever is on the screen. Returns PHONE if that must hear of it."""
        if self._notes and elapsed(now, self._note_at) >= _NOTE_MS:
            self.board.tone(self._notes.pop(0))
            self._note_at = now
        self.saver.attend(self.keys.repeating)
        line = self.board.serial_line()
        if line == "export":
            self._print_store()
        elif line == "restore":
            self._leave_for_restore()
        return self.phones.attend(now) if self.phones else None

    def _do_chore(self, job: Iterator[None]) -> None:
        try:
            next(job)
        except StopIteration:
            if job is self.errand:
                self.errand = None
            else:
                self.chore = None

    def _rest(self) -> int | None:
        with self.heap.borrow():
            from shell.power import rest

            return rest(self, elapsed(self.board.ticks(), self._active_at))

    def _stir(self) -> None:
        self._active_at = self.board.ticks()

    def _leave_for_restore(self) -> None:
        match = self.saver.match
        if match and self.store.locked:  # it is not saved, so leaving would lose it
            print("TALLYHO BUSY")
            return
        self._stir()
        raise Restoring(match.setup.game if match else "")

    def _print_store(self) -> None:
        with self.heap.borrow():
            from saves.dump import print_store

            print_store(self.board.store)
