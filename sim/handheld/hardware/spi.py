"""An SPI bus, and the pins by which a display hangs on it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sim.handheld.hardware.bus import Bus


class SpiPins(NamedTuple):
    """A display's SPI pins. The defaults are made-up names, for a built-in display."""

    clock: str = "display clock"
    data: str = "display data"
    command: str = "display command"
    select: str = "display select"
    backlight: str = "display backlight"


class SPI(Bus):
    """As much of busio.SPI as a display needs."""

    def __init__(self, carry: Callable[[bytes], None]) -> None:
        self._carry = carry

    def configure(self, **mode: int) -> None:
        pass

    def write(self, buffer: Any) -> None:
        self._carry(bytes(buffer))

    def deinit(self) -> None:
        self.unlock()
