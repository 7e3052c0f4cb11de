"""Tunes on the buzzer, played a note at a time while the loop waits for a key."""

# build: joins ui.canvas

from __future__ import annotations

from boards.keys.switches import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_NOTE_MS = 45


class Speaker:
    # build: overlay shell.booting
    def __init__(self, tone: Callable[[int], None]) -> None:
        self._tone = tone
        self.is_on = True
        self._notes: list[int] = []
        self._note_began = 0

    def play(self, hertz: Sequence[int]) -> None:
        """Start a tune. A note of 0 is a rest."""
        if self.is_on:
            self._notes = list(hertz) + [0]

    def attend(self, now: int) -> None:
        """Go on to the next note, if it is due."""
        if self._notes and elapsed(now, self._note_began) >= _NOTE_MS:
            self._tone(self._notes.pop(0))
            self._note_began = now

    def stop(self) -> None:
        if self._notes:
            self._notes = []
            self._tone(0)
