"""Adafruit QT Py RP2040: the display on the STEMMA QT port, the keys down one side."""

from __future__ import annotations

from boards import oled
from boards.rp2 import Rp2Board
from boards.settings import Settings

KEYS = ("A0", "A1", "A2", "A3", "SDA", "SCL")  # up, down, left, right, A, B


def make() -> Rp2Board:
    settings = Settings()
    display = oled.connect(settings, sda="SDA1", scl="SCL1")
    return Rp2Board(settings, display, KEYS, buzzer="TX")
