"""Finding and starting a 128 x 64 OLED on I2C."""

from __future__ import annotations

import time

import busio
import displayio
from i2cdisplaybus import I2CDisplayBus

from boards.oled_panel import Sh1106Panel, Ssd1306Panel, page_reader
from boards.panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from boards.settings import Settings

_RETRY_SECONDS = 2


def connect(settings: Settings, sda: str, scl: str) -> BusDisplay:
    """The display. While there is none, say so on the serial port and keep looking."""
    chip = settings.word("DISPLAY", ("ssd1306", "sh1106")).upper()
    address = settings.number("DISPLAY_ADDRESS", 0x08, 0x77) or 0x3C
    data, clock = settings.pin("SDA", sda), settings.pin("SCL", scl)
    while True:
        displayio.release_displays()
        i2c = None
        try:
            if not (data and clock):
                raise ValueError("it has no pin")
            i2c = busio.I2C(clock, data, frequency=400_000)
            return _start(chip, i2c, address)
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            print(
                f"No display: {error}. Expected an {chip} at address {hex(address)},",
                f"with SDA on {settings.text('PIN_SDA', sda)}, SCL on",
                f"{settings.text('PIN_SCL', scl)}, VCC on 3V3 and GND on GND. Trying again.",
            )
            if i2c:
                i2c.deinit()
            time.sleep(_RETRY_SECONDS)


def _start(chip: str, i2c: busio.I2C, address: int) -> BusDisplay:
    """Adafruit's driver starts it, and keeps its brightness; our panel sends the pictures."""
    bus = I2CDisplayBus(i2c, device_address=address)
    if chip == "SH1106":
        from adafruit_displayio_sh1106 import SH1106

        margin = Sh1106Panel.MARGIN
        display = SH1106(bus, width=WIDTH, height=HEIGHT, auto_refresh=False, colstart=margin)
    else:
        from adafruit_displayio_ssd1306 import SSD1306

        display = SSD1306(bus, width=WIDTH, height=HEIGHT, auto_refresh=False)
    display.root_group = None
    bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
    if read_page := page_reader(bitmap):
        kind = Sh1106Panel if chip == "SH1106" else Ssd1306Panel
        display.panel = kind(bitmap, read_page, i2c, address)
    return display
