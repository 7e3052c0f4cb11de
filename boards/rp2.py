"""What the RP2040 and RP2350 boards share: CircuitPython's nvm, clock, PWM and serial port."""

from __future__ import annotations

import gc
import sys

import microcontroller
import pwmio
import supervisor

from boards.hardware import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from boards.settings import Settings

_LONGEST_LINE = 64  # a row of a backup, in hex


class Rp2Board(Board):
    def __init__(
        self, settings: Settings, display: BusDisplay, keys: tuple[str, ...], buzzer: str
    ) -> None:
        super().__init__(settings, display, microcontroller.nvm, keys)  # type: ignore[arg-type]
        self._buzzer = settings.claim(
            "BUZZER", buzzer, lambda pin: pwmio.PWMOut(pin, variable_frequency=True)
        )
        self._typed = ""

    def ticks(self) -> int:
        return supervisor.ticks_ms()

    def free_heap(self) -> int:
        gc.collect()
        return gc.mem_free()  # type: ignore[attr-defined]

    def tone(self, hertz: int) -> None:
        if self._buzzer:
            if hertz:
                self._buzzer.frequency = hertz
            self._buzzer.duty_cycle = 0x8000 if hertz else 0

    def serial_line(self) -> str | None:
        while supervisor.runtime.serial_bytes_available:
            character = sys.stdin.read(1)
            if character in "\r\n":
                line, self._typed = self._typed, ""
                return line
            self._typed = self._typed[-_LONGEST_LINE:] + character
        return None
