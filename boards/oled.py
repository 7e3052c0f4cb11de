"""A 128 x 64 OLED on I2C."""

from __future__ import annotations

import time

import busio
import displayio
from i2cdisplaybus import I2CDisplayBus

from engine import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from boards.settings import Settings

_RETRY_SECONDS = 2


def connect(settings: Settings, sda: str, scl: str) -> Any:
    """The display. While there is none, say so on the serial port and keep looking."""
    panel = settings.word("DISPLAY", ("ssd1306", "sh1106")).upper()
    address = settings.number("DISPLAY_ADDRESS", 0x08, 0x77) or 0x3C
    data, clock = settings.pin("SDA", sda), settings.pin("SCL", scl)
    driver = getattr(load("adafruit_displayio_" + panel.lower()), panel)
    # An SH1106 has 132 columns, and shows the middle 128.
    offset = {"colstart": 2} if panel == "SH1106" else {}
    while True:
        displayio.release_displays()
        i2c = None
        try:
            i2c = busio.I2C(clock, data, frequency=400_000)
            bus = I2CDisplayBus(i2c, device_address=address)
            return driver(bus, width=128, height=64, auto_refresh=False, **offset)
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            print(
                f"No display: {error}. Expected an {panel} at address {hex(address)},",
                f"with SDA on {settings.text('PIN_SDA', sda)}, SCL on",
                f"{settings.text('PIN_SCL', scl)}, VCC on 3V3 and GND on GND. Trying again.",
            )
            if i2c:
                i2c.deinit()
            time.sleep(_RETRY_SECONDS)
