"""Stand-ins for the modules through which CircuitPython reaches a chip's pins, clock and port."""

import io
from collections import deque
from types import SimpleNamespace
from typing import Any

from sim.handheld.flash import Flash
from sim.handheld.keypad import Event, Keys
from sim.handheld.oled import I2C, Oled
from sim.handheld.pins import PIN_NAMES

_TICKS_PERIOD = 1 << 29
_FIRST_TICK = _TICKS_PERIOD - 65_000  # as on a board, the clock wraps about a minute after boot


class Chip:
    """One power-on of a microcontroller. A pin is its name."""

    def __init__(self, board_id: str, oled: Oled, flash: Flash) -> None:
        self.board_id, self.oled, self.flash = board_id, oled, flash
        self.now = 0  # milliseconds
        self.grounded: set[str] = set()
        self.scanners: list[Keys] = []
        self.encoder = SimpleNamespace(position=0)
        self.tones: list[int] = []  # each change of the buzzer, in hertz; 0 is silence
        self.typed: deque[str] = deque()  # waiting on the serial port

    def ticks_ms(self) -> int:
        return (_FIRST_TICK + self.now) % _TICKS_PERIOD

    def switch(self, pin: str, closed: bool) -> None:
        if closed != (pin in self.grounded):
            self.grounded ^= {pin}
            for scanner in self.scanners:
                scanner.note(pin, closed, self.ticks_ms())

    def modules(self) -> dict[str, Any]:
        pins = {name: name for name in PIN_NAMES.get(self.board_id, ())}
        # Blinka's own has no timestamps.
        event = object if self.board_id.startswith("RASPBERRY_PI_") else Event
        return {
            "board": SimpleNamespace(board_id=self.board_id, STEMMA_I2C=I2C, **pins),
            "busio": SimpleNamespace(I2C=lambda scl, sda, frequency: I2C(self.oled)),
            "digitalio": SimpleNamespace(
                DigitalInOut=lambda pin: _DigitalInOut(self, pin), Pull=SimpleNamespace(UP="up")
            ),
            "keypad": SimpleNamespace(Event=event, Keys=self._scan),
            "microcontroller": SimpleNamespace(nvm=self.flash),
            "pwmio": SimpleNamespace(PWMOut=lambda pin, variable_frequency: _Buzzer(self.tones)),
            "rotaryio": SimpleNamespace(IncrementalEncoder=lambda a, b: self.encoder),
            "supervisor": SimpleNamespace(ticks_ms=self.ticks_ms, runtime=SerialInput(self.typed)),
        }

    def _scan(self, pins: list[str], max_events: int, **_: object) -> Keys:
        self.scanners.append(Keys(pins, max_events))
        return self.scanners[-1]


class SerialInput(io.TextIOBase):
    """Both `sys.stdin` and `supervisor.runtime`."""

    def __init__(self, typed: deque[str]) -> None:
        self._typed = typed

    @property
    def serial_bytes_available(self) -> int:
        return len(self._typed)

    def read(self, size: int | None = 1, /) -> str:
        return "".join(self._typed.popleft() for _ in range(size or 0))


class _DigitalInOut:
    def __init__(self, chip: Chip, pin: str) -> None:
        self._chip, self._pin = chip, pin

    @property
    def value(self) -> bool:
        return self._pin not in self._chip.grounded

    @value.setter
    def value(self, high: bool) -> None:
        self._chip.switch(self._pin, not high)

    def deinit(self) -> None:
        pass

    def switch_to_input(self, pull: str) -> None:
        self.value = pull == "up"

    def switch_to_output(self, value: bool) -> None:
        self.value = value


class _Buzzer:
    def __init__(self, tones: list[int]) -> None:
        self._tones = tones
        self.frequency = 500

    @property
    def duty_cycle(self) -> int:
        return 0x8000 if self._tones and self._tones[-1] else 0

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._tones.append(self.frequency if duty else 0)
