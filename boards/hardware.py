"""The one object that a board hands to lib/: display, keys, store, entropy, clock and buzzer."""

from __future__ import annotations

import os
import time

import digitalio

from ui.keys import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from boards.settings import Settings

    # An index into KEY_ROLES; pressed, released, or None for the click of a knob; and when.
    KeyEvent = tuple[int, bool | None, int]

KEY_ROLES = ("UP", "DOWN", "LEFT", "RIGHT", "A", "B")
_SEED_LIMIT = (1 << 30) - 1
_BOUNCE_MS = 20  # a switch that has changed is not believed again for this long


class _Switch:
    def __init__(self, key: int, pin: Any) -> None:
        self.key, self.pin = key, pin
        self.pin.switch_to_input(digitalio.Pull.UP)
        self.pressed = False
        self.changed_at: int | None = None


class Board:
    """What every board has. Its kind supplies the clock, and what else it can."""

    def __init__(self, settings: Settings, display: Any, store: Any, keys: tuple[str, ...]) -> None:
        """`keys` names the default pin for each of KEY_ROLES; each switch goes to ground."""
        self.display = display
        display.auto_refresh = False
        display.rotation = int(settings.word("ROTATION", ("0", "180")))
        self.light(True)  # a built-in display stays as it was through a reload
        self.store = store  # sliced like microcontroller.nvm
        self.seed = settings.number("SEED", 0, _SEED_LIMIT)
        self.roster_file = settings.text("FIGHTERS", "fighters.csv")
        self.card_file = settings.text("CARD", "card.txt")
        self.complaints = settings.complaints
        self._events: list[KeyEvent] = []
        self._switches = []
        for key, role in enumerate(KEY_ROLES):
            pin = settings.claim(role, keys[key], digitalio.DigitalInOut)
            if pin is not None:
                self._switches.append(_Switch(key, pin))

    def ticks(self) -> int:
        """Milliseconds, wrapping at 2**29."""
        raise NotImplementedError

    def scan(self) -> None:
        """Queue the switches that have changed. docs/architecture.md says why not `keypad`."""
        for switch in self._switches:
            if switch.pin.value == switch.pressed:  # a pressed switch reads low
                now = self.ticks()
                if switch.changed_at is None or elapsed(now, switch.changed_at) >= _BOUNCE_MS:
                    switch.pressed, switch.changed_at = not switch.pressed, now
                    self._events.append((switch.key, switch.pressed, now))

    def key_event(self) -> KeyEvent | None:
        self.scan()
        return self._events.pop(0) if self._events else None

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
