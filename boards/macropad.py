"""Adafruit MacroPad RP2040: no soldering. Its encoder is one more left and right."""

from __future__ import annotations

import board
import digitalio
import rotaryio

from boards.hardware import KEY_ROLES
from boards.rp2 import Rp2Board
from boards.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import KeyEvent

KEYS = ("KEY2", "KEY8", "KEY4", "KEY6", "KEY12", "KEY10")  # up, down, left, right, A, B


class MacroPad(Rp2Board):
    def __init__(self) -> None:
        super().__init__(Settings(), board.DISPLAY, KEYS, buzzer="SPEAKER")
        self._amplifier = digitalio.DigitalInOut(board.SPEAKER_ENABLE)
        self._amplifier.switch_to_output(False)
        self._encoder = rotaryio.IncrementalEncoder(board.ROTA, board.ROTB)
        self._reported = 0  # of the encoder's position

    def key_event(self) -> KeyEvent | None:
        turned = self._encoder.position - self._reported
        if not turned:
            return super().key_event()
        self._reported += 1 if turned > 0 else -1
        # The position falls as the knob turns clockwise.
        return KEY_ROLES.index("LEFT" if turned > 0 else "RIGHT"), None, self.ticks()

    def tone(self, hertz: int) -> None:
        self._amplifier.value = bool(hertz)
        super().tone(hertz)


def make() -> MacroPad:
    return MacroPad()
