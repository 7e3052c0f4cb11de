"""The one object that a board hands to lib/: display, keys, store, entropy, clock and buzzer."""

from __future__ import annotations

import os
import time

import digitalio

from boards import MOST_SEED
from boards.panel import panel_of
from boards.switches import Debouncer, key_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from busdisplay import BusDisplay
    from microcontroller import Pin

    from boards.settings import Settings

    # An index into KEY_ROLES; pressed, released, or None for the click of a knob; and when.
    KeyEvent = tuple[int, bool | None, int]

    class Sector(Protocol):
        """Sliced like microcontroller.nvm."""

        def __len__(self) -> int: ...
        def __getitem__(self, span: slice, /) -> bytearray: ...
        def __setitem__(self, span: slice, data: bytes | bytearray, /) -> None: ...


KEY_ROLES = ("UP", "DOWN", "LEFT", "RIGHT", "A", "B")


def _free(pin: Pin) -> Pin:
    """Raises as claiming the pin would, but for this one alone."""
    digitalio.DigitalInOut(pin).deinit()
    return pin


class Board:
    """What every board has. Its kind supplies the clock, and what else it can."""

    def __init__(
        self, settings: Settings, display: BusDisplay, store: Sector, keys: tuple[str, ...]
    ) -> None:
        """`keys` names the default pin for each of KEY_ROLES; each switch goes to ground."""
        self.display = display
        display.auto_refresh = False
        self.panel = panel_of(display)
        self.panel.rotate(int(settings.word("ROTATION", ("0", "180"))))
        self.light(True)  # a built-in display stays as it was through a reload
        self.store = store
        self.seed = settings.number("SEED", 0, MOST_SEED)
        self.motion = settings.number("MOTION", 0, 1) != 0
        self.roster_file = settings.text("FIGHTERS", "fighters.csv")
        self.card_file = settings.text("CARD", "card.txt")
        self.complaints = settings.complaints
        pins = {}
        for key, role in enumerate(KEY_ROLES):
            if pin := settings.claim(role, keys[key], _free):
                pins[key] = pin
        self._source = key_source(pins, self.ticks)
        self._switches = Debouncer(self._source, self.ticks, len(KEY_ROLES))

    def ticks(self) -> int:
        """Milliseconds, wrapping at 2**29."""
        raise NotImplementedError

    def scan(self) -> None:
        """Queue the switches that have changed, where nothing does so in the background."""
        self._source.scan()

    def key_event(self) -> KeyEvent | None:
        return self._switches.edge()

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def random_byte(self) -> int:
        return os.urandom(1)[0]

    def free_heap(self) -> int:
        """In bytes; plenty, where nobody counts."""
        return 1 << 29

    def light(self, on: bool) -> None:
        """Turn the panel on or off; it keeps its picture."""
        self.display.bus.send(0xAF if on else 0xAE, b"")

    def tone(self, hertz: int) -> None:
        """Sound the buzzer, if there is one; 0 is silence."""

    def serial_line(self) -> str | None:
        """A line that has arrived on the serial port, if there is one."""
        return None

    def report(self, error: Exception) -> None:
        import traceback

        traceback.print_exception(error)
