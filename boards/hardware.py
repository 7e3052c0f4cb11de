"""The one object that a board hands to lib/: display, keys, store, entropy, clock and buzzer."""

# build: joins boards.rp2

from __future__ import annotations

import os
import time

import digitalio

from boards import MOST_SEED
from boards.keys.switches import Debouncer, key_source
from boards.panel import panel_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import BinaryIO, Protocol

    from busdisplay import BusDisplay
    from microcontroller import Pin

    from boards.panel import Panel
    from boards.settings import Settings

    # An index into KEY_ROLES; pressed, released, or None for the click of a knob; and when.
    KeyEvent = tuple[int, bool | None, int]

    class Sector(Protocol):
        """Sliced like microcontroller.nvm."""

        def __len__(self) -> int: ...
        def __getitem__(self, span: slice, /) -> bytearray: ...
        def __setitem__(self, span: slice, data: bytes | bytearray, /) -> None: ...

    class Spare(Protocol):
        """The file that holds copies of the store. Each method raises OSError if it cannot."""

        def open(self) -> BinaryIO:
            """Open it for reading."""

        def sectors(self) -> list[int]:
            """Return each place in it where 4 KB can be written without risk to anything else."""

        def write(self, at: int, blocks: Iterable[bytes]) -> None:
            """Replace one of those sectors."""


KEY_ROLES = ("UP", "DOWN", "LEFT", "RIGHT", "A", "B")
_SPARE_FILE = "saves.bin"


# build: overlay boards.rare
def _check_free(pin: Pin) -> Pin:
    """Return the pin, or raise as claiming it would if it is in use."""
    digitalio.DigitalInOut(pin).deinit()
    return pin


class SpareOnDrive:
    """The spare file on CIRCUITPY. The code that writes it is loaded only when it is needed."""

    def open(self) -> BinaryIO:
        return open(_SPARE_FILE, "rb")

    def sectors(self) -> list[int]:
        from boards.fat_file import sectors

        return sectors(_SPARE_FILE)

    def write(self, at: int, blocks: Iterable[bytes]) -> None:
        from boards.fat_file import write

        write(_SPARE_FILE, at, blocks)


class Board:
    """The base class of every board. A subclass supplies the clock, and whatever else it has."""

    # For phones: "radio", "lan", "no heap" for a radio that cannot serve, or "page" in a browser.
    network = ""
    may_have_battery = False  # and so a use for powering down
    can_sleep_deeply = False  # by boards/deep_sleep.py
    keeps_notes = False  # whether `leave_note` and `restart` work
    note: Sequence[int] = ()  # what the last start left for this one

    # build: overlay boards.rare
    def __init__(
        self, settings: Settings, display: BusDisplay | Panel, store: Sector, keys: tuple[str, ...]
    ) -> None:
        """Read the settings. `keys` names the default pin for each of KEY_ROLES."""
        self.display = display
        self.panel = panel_of(display)
        self.panel.rotate(int(settings.word("ROTATION", ("0", "180"))))
        self.store = store
        self.spare: Spare = SpareOnDrive()
        self.seed = settings.number("SEED", 0, MOST_SEED)
        self.allows_motion = settings.number("MOTION", 0, 1) != 0
        self.roster_file = settings.text("FIGHTERS", "fighters.csv")
        self.card_file = settings.text("CARD", "card.txt")
        self.mission_folder = settings.text("MISSIONS", "missions")
        self.complaints = settings.complaints
        pins = {}
        for key, role in enumerate(KEY_ROLES):
            if pin := settings.claim(role, keys[key], _check_free):
                pins[key] = pin
        self.key_pins = tuple(pins.values())
        self.key_source = key_source(pins, self.ticks)
        self._switches = Debouncer(self.key_source, self.ticks, len(KEY_ROLES))

    def ticks(self) -> int:
        """Return the time in milliseconds, which wraps at 2**29."""
        raise NotImplementedError

    def scan(self) -> None:
        """Queue the switches that have changed, where nothing does so in the background."""
        self.key_source.scan()

    def key_event(self) -> KeyEvent | None:
        return self._switches.edge()

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def random_byte(self) -> int:
        return os.urandom(1)[0]

    def free_heap(self) -> int:
        """Collect garbage, and return the free bytes: plenty, where the heap has no limit."""
        return 1 << 29

    def give_up_reserve(self) -> None:
        """Free any heap that is being held back."""

    def light(self, on: bool) -> None:
        """Turn the panel on or off; it keeps its picture."""
        self.panel.light(on)

    def is_unplugged(self) -> bool:
        """Return whether it may be running on a battery."""
        return False

    def is_battery_low(self) -> bool:
        return False

    def leave_note(self, note: Sequence[int]) -> None:
        """Keep some whole numbers through a restart or a deep sleep."""

    def restart(self, note: Sequence[int]) -> None:
        """Run code.py again in a fresh interpreter, with the power on throughout."""

    def reset(self) -> None:
        """Reset the board as at power-on, where that is possible."""

    def tone(self, hertz: int) -> None:
        """Sound the buzzer, if there is one; 0 is silence."""

    def serial_line(self) -> str | None:
        """Return a line that has arrived on the serial port, if there is one."""
        return None

    def report(self, error: Exception) -> None:
        import traceback

        traceback.print_exception(error)
