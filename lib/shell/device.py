"""The handheld's parts, and the one loop that waits for keys, time, the serial port and phones."""

# build: joins shell.app

from __future__ import annotations

from engine.dice import CURSOR_STREAM, DICE_STREAM, PILOT_STREAM, Chance, seeded
from saves.saver import Saver
from saves.store import PREFERENCES, SHRUNK
from shell.memory import Memory
from ui.canvas import Canvas
from ui.keys import BUSY, Keys, elapsed
from ui.speaker import Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from boards.flash_file import Disk
    from boards.hardware import Board
    from phones.service import Phones
    from ui.keys import Naps

BRIGHTEST = 5
IDLE_STEP_MS = 30_000
# Brightness, sound, animations; then the steps from the last key to dimming, sleep and power-down.
_USUAL_PREFERENCES = b"\4\1\1\2\x0a\x3c"
SLEEP_AFTER, OFF_AFTER = 4, 5
# A nap grows by a millisecond for each half second without a key, to spare the battery.
_SHORTEST_NAP_MS, _LONGEST_NAP_MS, _NAP_GROWS_EVERY_MS = 2, 20, 500


class ComputerWaiting(Exception):
    """A computer's request needs the players, so whatever is on the screen is left."""


class ReopenMatch(Exception):
    """The match in play must be opened again: the store has shrunk it, or the heap is worn."""


class Device:
    # build: overlay shell.booting
    def __init__(self, board: Board) -> None:
        self.board = board
        self.canvas = Canvas(board.panel)
        self.keys = Keys(board)
        self.speaker = Speaker(board.tone)
        self.memory = Memory(board, self.stop_background, self.canvas.busy)
        self.saver = Saver(
            board.store, board.spare, board.ticks, board.card_file, self.memory.borrow
        )
        self.store = self.saver.store
        self.disk: Disk | None = getattr(board.store, "disk", None)  # where the store is a file
        self.dice, self.cursors, self.pilots = (
            Chance(board.random_byte) if board.seed is None else seeded(board.seed, stream)
            for stream in (DICE_STREAM, CURSOR_STREAM, PILOT_STREAM)
        )
        self.game = ""  # whose match is open
        self.mission_to_follow = 0, 0  # as the logbook knows it, if the one after it is to open
        self.background: Iterator[None] | None = None  # work to do in steps, while no key comes
        self.phones: Phones | None = None  # while they are on
        self.wants_rematch = False  # of that game, once it has been opened again
        self.has_chirped = False  # to warn of a low battery
        self._active_at = board.ticks()
        board.panel.on_recovery = self.keys.forget
        self.apply_preferences()

    # build: overlay shell.booting
    def apply_preferences(self) -> None:
        saved = self.saver.kept(PREFERENCES)
        self.preferences = (saved + _USUAL_PREFERENCES[len(saved) :])[: len(_USUAL_PREFERENCES)]
        self.brightness, sound, motion, dim_after = self.preferences[:SLEEP_AFTER]
        self.speaker.is_on = sound != 0
        self.canvas.animates = self.board.allows_motion and motion != 0
        self._dim_ms = dim_after * IDLE_STEP_MS
        self.set_brightness(self.brightness)

    def set_brightness(self, level: int) -> None:
        # The eye wants each step about twice the last.
        self.board.panel.dim(level * level / (BRIGHTEST * BRIGHTEST))

    def can_restart(self) -> bool:
        """Return whether a fresh interpreter could carry on with nothing lost."""
        return self.board.keeps_notes and not (self.phones or self.store.locked)

    def needs_restart_for(self, size: int) -> bool:
        """Return whether less than this is free, on a board that a restart could help."""
        return self.can_restart() and self.memory.lacks(size)

    def stop_background(self) -> None:
        self.background = None

    def next_key(self, patience: int | None) -> Naps[int | None]:
        """Show what has been drawn and wait for a key. Return None after `patience` ms."""
        board, keys = self.board, self.keys
        board.scan()
        self.check_history()
        if patience == BUSY:
            self._attend(board.ticks())
            yield 0
            return None
        key = keys.poll() if keys.repeating else None
        if key is None:
            self.canvas.show()
        else:  # the picture is already behind a held key, but the save must not be
            self.saver.attend(True)
        began, has_garbage = board.ticks(), patience is None  # an animation has no time for it
        while key is None and (key := keys.poll()) is None:
            now = board.ticks()
            idle = elapsed(now, self._active_at)
            if key := self._attend(now):
                break
            if patience is not None and elapsed(now, began) >= patience:
                return None
            if has_garbage:
                has_garbage = False
                self.memory.collect()
            elif self.background:
                has_garbage = self._work_in_background(self.background) and patience is None
                yield 0
            elif patience is not None or idle < self._dim_ms:
                grown = 0 if self.phones else idle // _NAP_GROWS_EVERY_MS
                yield min(_SHORTEST_NAP_MS + grown, _LONGEST_NAP_MS)
            elif (after_rest := (yield from self._rest(idle))) is not None:
                return after_rest
        self._active_at = board.ticks()
        keys.presses, keys.last = keys.presses + 1, key
        self.speaker.stop()  # a note must not drone while the next screen is drawn
        return key

    def _attend(self, now: int) -> int | None:
        """Do all that goes on whatever is on the screen. Return PHONE if it must hear of that."""
        self.speaker.attend(now)
        self.saver.attend(self.keys.repeating)
        if line := self.board.serial_line():
            self._answer(line)
        key = self.phones.attend(now) if self.phones else None
        self.check_history()
        return key

    def has_news_of_saves(self) -> bool:
        """Return whether the store was full, or the disk has begun or ceased to refuse it."""
        return bool(self.saver.kept(SHRUNK) or self.disk and self.disk.failure != self.disk.told)

    def check_history(self) -> None:
        """Raise ReopenMatch if it has: an undo must not go back past what the store holds."""
        if self.saver.shrunk and self.game in self.saver.take_shrunk():
            raise ReopenMatch

    def _work_in_background(self, work: Iterator[None]) -> bool:
        """Take one step of it. Return whether that was the last."""
        for _ in work:
            return False
        self.background = None
        return True

    # build: overlay shell.rare
    def _answer(self, line: str) -> None:
        with self.memory.borrow():
            from shell.serial import answer

            if answer(self, line):
                self._active_at = self.board.ticks()
                raise ComputerWaiting(line)

    def _rest(self, idle: int) -> Naps[int | None]:
        with self.memory.borrow():
            from shell.power import rest

            return (yield from rest(self, idle))
