"""What the RP2040 and RP2350 boards share: CircuitPython's nvm, clock, PWM, ADC and serial port."""

from __future__ import annotations

import gc
import sys
from array import array

import board
import displayio
import microcontroller
import pwmio
import supervisor

from boards import heap
from boards.hardware import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from busdisplay import BusDisplay

    from boards.panel import Panel
    from boards.settings import Settings

_LONGEST_LINE = 64  # a row of a backup, in hex
_FULL_SCALE_MV = 3 * 3300  # every gauge is behind a divider of three
_LEAST_MV = 1800  # no board runs on less, so such a reading is of a pin with no divider


class Rp2Board(Board):
    may_have_battery = True

    # build: overlay boards.rare
    def __init__(
        self,
        settings: Settings,
        display: BusDisplay | Panel,
        keys: tuple[str, ...],
        buzzer: str,
        gauge: str = "",
        low_mv: int = 0,
    ) -> None:
        """Claim the pins. `gauge` reads a third of the supply, which is low below `low_mv`."""
        supervisor.runtime.autoreload = False  # or a computer that touches the drive ends the turn
        super().__init__(settings, display, microcontroller.nvm, keys)  # type: ignore[arg-type]
        self._buzzer = settings.claim(
            "BUZZER", buzzer, lambda pin: pwmio.PWMOut(pin, variable_frequency=True)
        )
        self._typed = ""
        if board.board_id.endswith("_w"):
            self.network = "radio" if "pico2" in board.board_id else "no heap"
        chosen = settings.number("LOW_BATTERY", 0, 5000)
        self._low_mv = low_mv if chosen is None else chosen
        self._gauge = None
        if hasattr(board, gauge):
            from analogio import AnalogIn

            self._gauge = settings.claim("BATTERY", gauge, AnalogIn)
        try:
            from alarm import sleep_memory
        except ImportError:  # an RP2350
            return
        # An RP2350 has the heap to do without restarts, and its access point cannot start twice.
        self.keeps_notes = True
        # A deep sleep lets go of every pin, and then a backlight may come on.
        self.can_sleep_deeply = not hasattr(self.panel, "has_backlight")
        self.note = array("I", sleep_memory[1 : 1 + sleep_memory[0]])
        sleep_memory[0] = 0

    def is_unplugged(self) -> bool:
        return not supervisor.runtime.usb_connected

    def is_battery_low(self) -> bool:
        millivolts = self._gauge.value * _FULL_SCALE_MV >> 16 if self._gauge else 0
        return _LEAST_MV < millivolts < self._low_mv and self.is_unplugged()

    def ticks(self) -> int:
        return supervisor.ticks_ms()

    def free_heap(self) -> int:
        gc.collect()
        return heap.free() - heap.FOR_THE_COMPILER

    def give_up_reserve(self) -> None:
        heap.give_up_reserve()

    # build: overlay shell.restarting
    def leave_note(self, note: Sequence[int]) -> None:
        from alarm import sleep_memory

        packed = bytes(array("I", note))
        sleep_memory[0 : 1 + len(packed)] = bytes((len(packed),)) + packed

    # build: overlay shell.restarting
    def restart(self, note: Sequence[int]) -> None:
        self.leave_note(note)
        # Either way, CircuitPython's console must not be seen.
        if hasattr(self.panel, "i2c"):
            displayio.release_displays()
        else:  # once released, a built-in display cannot be had again, nor the pins of one on SPI
            self.light(False)
        supervisor.reload()

    def reset(self) -> None:
        microcontroller.reset()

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
