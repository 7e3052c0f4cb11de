"""Raspberry Pi Pico and Pico 2: the reference build."""

from __future__ import annotations

from boards import oled
from boards.rp2 import Rp2Board
from boards.settings import Settings

KEYS = ("GP10", "GP11", "GP12", "GP13", "GP14", "GP15")  # up, down, left, right, A, B
LOW_MV = 3000  # on VSYS: three cells of 1.1 V, less the diode


def make() -> Rp2Board:
    settings = Settings()
    display = oled.connect(settings, sda="GP4", scl="GP5")
    return Rp2Board(settings, display, KEYS, buzzer="GP16", gauge="VOLTAGE_MONITOR", low_mv=LOW_MV)
