"""A Pico under Waveshare's Pico-LCD-1.14 with a joystick. TALLYHO_BOARD must name this file."""

from __future__ import annotations

import board
import busio
import displayio
from busdisplay import BusDisplay
from fourwire import FourWire

from boards.lcd_panel import LcdPanel
from boards.rp2 import Rp2Board
from boards.settings import Settings

KEYS = ("GP2", "GP18", "GP16", "GP20", "GP15", "GP17")  # up, down, left, right, A, B
LOW_MV = 3000  # on VSYS: three cells of 1.1 V, less the diode
LEFT, TOP = 40, 53  # where the glass lies in the ST7789's memory
START = (
    b"\x01\x80\x78"  # a software reset; then 120 ms, in which it takes no command
    b"\x36\x01\x70"  # landscape
    b"\x3a\x01\x05"  # RGB565
    b"\x21\x00"  # inverted, as this glass needs
    b"\x11\x80\x05"  # wake; then 5 ms
    b"\x29\x00"  # on
)


def make() -> Rp2Board:
    displayio.release_displays()
    spi = busio.SPI(board.GP10, board.GP11)
    bus = FourWire(
        spi, command=board.GP8, chip_select=board.GP9, reset=board.GP12, baudrate=32_000_000
    )
    display = BusDisplay(
        bus,
        START,
        width=240,
        height=135,
        colstart=LEFT,
        rowstart=TOP,
        backlight_pin=board.GP13,
        brightness=0,
        auto_refresh=False,
    )
    panel = LcdPanel(display, LEFT, TOP)
    return Rp2Board(Settings(), panel, KEYS, buzzer="GP0", gauge="VOLTAGE_MONITOR", low_mv=LOW_MV)
