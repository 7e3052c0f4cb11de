"""Finding and starting a 128 x 64 OLED on I2C."""

from __future__ import annotations

import sys
import time

import busio
import displayio
from i2cdisplaybus import I2CDisplayBus

from boards.display.oled_panel import Ssd1306Panel
from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from boards.display.oled_panel import Pages
    from boards.settings import Settings

_ADDRESSES = (0x3C, 0x3D)  # most modules, and Adafruit's 128 x 64 ones
_START, _TURN_ON = "_INIT_SEQUENCE", b"\xaf\x00"  # each driver's start sequence, and its last step
_NO_OP = 0xE3
_RETRY_SECONDS = 2


def connect(settings: Settings, sda: str, scl: str) -> BusDisplay:
    """Return the display. While there is none, say so on the serial port and keep looking."""
    chip = settings.word("DISPLAY", ("ssd1306", "sh1106")).upper()
    chosen = settings.number("DISPLAY_ADDRESS", 0x08, 0x77)
    addresses = (chosen,) if chosen else _ADDRESSES
    data, clock = settings.pin("SDA", sda), settings.pin("SCL", scl)
    while True:
        for address in addresses:
            displayio.release_displays()
            i2c = None
            try:
                if not (data and clock):
                    raise ValueError("it has no pin")
                i2c = busio.I2C(clock, data, frequency=400_000)
                return _start(chip, i2c, address)
            except (OSError, RuntimeError, TypeError, ValueError) as error:
                cause = str(error)
                if i2c:
                    i2c.deinit()
        print(
            f"No display: {cause}. Expected an {chip} at {' or '.join(map(hex, addresses))},",
            f"with SDA on {settings.text('PIN_SDA', sda)}, SCL on",
            f"{settings.text('PIN_SCL', scl)}, VCC on 3V3 and GND on GND. Trying again.",
        )
        time.sleep(_RETRY_SECONDS)


def _start(chip: str, i2c: busio.I2C, address: int) -> BusDisplay:
    """Start the display with Adafruit's driver, and give it our panel to send the pictures."""
    bus = I2CDisplayBus(i2c, device_address=address)
    kind, layout = Ssd1306Panel, {}
    if chip == "SH1106":
        import adafruit_displayio_sh1106 as driver

        from boards.display.sh1106_panel import MARGIN, Sh1106Panel

        kind, layout = Sh1106Panel, {"colstart": MARGIN}
    else:
        import adafruit_displayio_ssd1306 as driver
    # The driver has no way to ask for a dark start, and would show the noise in the panel's memory.
    start = _as_one_step(getattr(driver, _START).replace(_TURN_ON, b""))
    setattr(driver, _START, start)
    display = getattr(driver, chip)(bus, width=WIDTH, height=HEIGHT, auto_refresh=False, **layout)
    display.root_group = None
    bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
    if pages := _pages_of(bitmap):
        display.panel = kind(bitmap, pages, i2c, address, start[:1] + start[2:])
    return display


def _as_one_step(steps: bytes) -> bytes:
    """Return the same commands as one step, since displayio waits 10 ms after each.

    A step is a command, a count, and that many more bytes, which these panels take as commands too.
    The driver writes the height at a fixed place, so a no-op stands in for each count that goes.
    """
    joined, at = bytearray(steps), 2 + steps[1]
    joined[1] = len(steps) - 2
    while at < len(steps):
        joined[at : at + 2] = bytes((_NO_OP, steps[at]))
        at += 2 + steps[at + 1]
    return bytes(joined)


def _pages_of(bitmap: displayio.Bitmap) -> Pages | None:
    """Return the bitmap as the display's pages, or None if this board cannot transpose them."""
    if sys.implementation.name == "cpython":
        from boards.display.blinka_pages import blinka_pages

        return blinka_pages(bitmap)
    try:
        from bitops import bit_transpose
    except ImportError:
        return None
    rows = memoryview(bitmap)  # type: ignore[arg-type]
    bitmap[0, 0] = 1  # CircuitPython does not promise how it packs pixels
    is_as_expected, bitmap[0, 0] = len(rows) == WIDTH * HEIGHT // 8 and rows[0] == 0x80, 0
    pages = [rows[at : at + WIDTH] for at in range(0, len(rows), WIDTH)]
    return (pages, bit_transpose) if is_as_expected else None
