"""Stand-ins for the modules through which CircuitPython reaches a chip's pins, clock and port."""

import io
from collections import deque
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from sim.deploy.handhelds import BUILDS, RP2040
from sim.handheld.flash import Flash
from sim.handheld.hardware.displays import Display
from sim.handheld.hardware.keypad import Event, Keys
from sim.handheld.hardware.oled import I2C
from sim.handheld.hardware.pins import PIN_NAMES
from sim.handheld.hardware.spi import SPI

_TICKS_PERIOD = 1 << 29
_FIRST_TICK = _TICKS_PERIOD - 65_000  # as on a board, the clock wraps about a minute after boot


class DeepSleep(BaseException):
    """The program ends, until one of the pins that are its arguments falls."""


class Reset(BaseException):
    """The program asks for a new start."""


class Reload(BaseException):
    """The program asks to be run again, with the power on throughout."""


def _reload() -> None:
    raise Reload


def _reset() -> None:
    raise Reset


@dataclass
class Supply:
    millivolts: int = 4200  # at the battery's gauge
    is_computer: bool = False  # whether USB leads to one


class Chip:
    """One start of a microcontroller. A pin is its name."""

    def __init__(self, board_id: str, display: Display, flash: Flash, supply: Supply) -> None:
        self.board_id, self.display, self.flash, self.supply = board_id, display, flash, supply
        self.sleep_memory = bytearray(256)
        self.now = 0  # milliseconds
        self.grounded: set[str] = set()
        self.scanners: list[Keys] = []
        self.encoder = SimpleNamespace(position=0)
        self.tones: list[int] = []  # each change of the buzzer, in hertz; 0 is silence
        self.typed: deque[str] = deque()  # waiting on the serial port
        self.runtime = _Runtime(self.typed, supply)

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
        has_alarm = self.board_id in BUILDS and BUILDS[self.board_id].family == RP2040
        return dict.fromkeys(("ifaddr", "socketpool", "wifi"), _NoNetwork()) | {
            "alarm": self._alarm() if has_alarm else None,  # None makes an import fail
            "analogio": SimpleNamespace(AnalogIn=lambda pin: _Gauge(self.supply)),
            "board": SimpleNamespace(board_id=self.board_id, STEMMA_I2C=I2C, **pins),
            "busio": SimpleNamespace(
                I2C=lambda scl, sda, frequency: I2C(self.display), SPI=self._spi
            ),
            "digitalio": SimpleNamespace(
                DigitalInOut=lambda pin: _DigitalInOut(self, pin), Pull=SimpleNamespace(UP="up")
            ),
            "keypad": SimpleNamespace(Event=event, Keys=self._scan),
            "microcontroller": SimpleNamespace(nvm=self.flash, reset=_reset),
            "pwmio": SimpleNamespace(PWMOut=self._pwm),
            "rotaryio": SimpleNamespace(IncrementalEncoder=lambda a, b: self.encoder),
            "supervisor": SimpleNamespace(
                ticks_ms=self.ticks_ms, runtime=self.runtime, reload=_reload
            ),
        }

    def _scan(self, pins: list[str], max_events: int, **_: object) -> Keys:
        self.scanners.append(Keys(pins, max_events))
        for pin in sorted(self.grounded):  # its first scan finds these down
            self.scanners[-1].note(pin, True, self.ticks_ms())
        return self.scanners[-1]

    def _spi(self, clock: str, data: str) -> SPI:
        def carry(message: bytes) -> None:
            pins = self.display.pins
            if pins and (clock, data) == (pins.clock, pins.data) and pins.select in self.grounded:
                self.display.take(message, is_data=pins.command not in self.grounded)

        return SPI(carry)

    def _pwm(self, pin: str, **_: object) -> object:
        is_backlight = self.display.pins and pin == self.display.pins.backlight
        return _Backlight(self.display) if is_backlight else _Buzzer(self.tones)

    def _alarm(self) -> SimpleNamespace:
        def pin_alarm(pin: str, value: bool, edge: bool, pull: bool) -> str:
            if any(pin in scanner.pins for scanner in self.scanners):
                raise ValueError(f"{pin} in use")
            return pin if pull and not value else ""  # only so does a switch to ground wake it

        def sleep(*pins: str) -> None:
            raise DeepSleep(*pins)

        return SimpleNamespace(
            sleep_memory=self.sleep_memory,
            pin=SimpleNamespace(PinAlarm=pin_alarm),
            exit_and_deep_sleep_until_alarms=sleep,
        )


class _Runtime:
    def __init__(self, typed: deque[str], supply: Supply) -> None:
        self._typed, self._supply = typed, supply
        self.autoreload = True

    @property
    def serial_bytes_available(self) -> int:
        return len(self._typed)

    @property
    def usb_connected(self) -> bool:
        return self._supply.is_computer


class SerialInput(io.TextIOBase):
    """The serial port, as `sys.stdin`."""

    def __init__(self, typed: deque[str]) -> None:
        self._typed = typed

    def read(self, size: int | None = 1, /) -> str:
        return "".join(self._typed.popleft() for _ in range(size or 0))


class _NoNetwork:
    """Unless it is given a radio, a simulated board reaches none of the desktop's networks."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name[0] == "_" else OSError("run the simulator with --phones")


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


class _Backlight:
    def __init__(self, display: Display) -> None:
        self._display = display

    @property
    def duty_cycle(self) -> int:
        return self._display.contrast << 8

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._display.contrast = int(duty) >> 8


class _Gauge:
    """The ADC, behind a divider of three."""

    def __init__(self, supply: Supply) -> None:
        self._supply = supply

    @property
    def value(self) -> int:
        return min(0xFFFF, self._supply.millivolts * 0x10000 // (3 * 3300))
