"""The display that each handheld has, and how CircuitPython starts a built-in one."""

from functools import partial
from typing import Any

from sim.handheld.hardware import drawing  # noqa: F401  # it tells Blinka to look for no board
from sim.handheld.hardware.lcd import Lcd
from sim.handheld.hardware.oled import HEIGHT, SH1106_MARGIN, WIDTH, Oled
from sim.handheld.hardware.spi import SpiPins

import adafruit_displayio_sh1106  # isort: skip
from busdisplay import BusDisplay  # isort: skip
from fourwire import FourWire  # isort: skip

Display = Oled | Lcd
BUILT_IN = ("macropad", "picopad", "picosystem")  # running before code.py starts
_WAVESHARE = SpiPins(clock="GP10", data="GP11", command="GP8", select="GP9", backlight="GP13")
_LCDS = {
    "picopad": ((0, 0, 320, 240), 0x60, SpiPins()),
    "picosystem": ((0, 0, 240, 240), 0x00, SpiPins()),
    "waveshare": ((40, 53, 240, 135), 0x60, _WAVESHARE),
}


def display_of(wiring: str, is_sh1106: bool) -> Display:
    if wiring in _LCDS:
        return Lcd(*_LCDS[wiring])
    if wiring == "macropad":
        return Oled(is_sh1106=True, pins=SpiPins())
    return Oled(is_sh1106=is_sh1106)


def start_built_in(display: Display, busio: Any) -> BusDisplay:
    """Start a built-in display as CircuitPython does, and return it for `board.DISPLAY`."""
    pins: Any = display.pins
    bus = FourWire(busio.SPI(pins.clock, pins.data), command=pins.command, chip_select=pins.select)
    if isinstance(display, Oled):
        started = adafruit_displayio_sh1106.SH1106(
            bus, width=WIDTH, height=HEIGHT, colstart=SH1106_MARGIN
        )
        started._core.set_region_to_update = partial(_aim_sh1106, bus)
        bus.send(0xAF, b"")  # an earlier boot may have cut this from the driver
        return started
    start = b"\1\0\x36\1%c\x3a\1\5\x21\0\x11\0\x29\0" % display.orientation
    wide, high = display.size
    return BusDisplay(bus, start, width=wide, height=high, backlight_pin=pins.backlight)


def _aim_sh1106(bus: FourWire, area: Any) -> None:
    """Address an SH1106 as CircuitPython does. Blinka loses the upper half of the column."""
    column = area.x1 + SH1106_MARGIN
    for command in (0x10 | column >> 4, column & 15, 0xB0 | area.y1 // 8):
        bus.send(command, b"")
