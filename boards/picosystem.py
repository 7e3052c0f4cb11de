"""Pimoroni PicoSystem: ready made. Its X and Y keys are not used."""

from __future__ import annotations

import board

from boards.lcd_panel import LcdPanel
from boards.rp2 import Rp2Board
from boards.settings import Settings

KEYS = ("SW_UP", "SW_DOWN", "SW_LEFT", "SW_RIGHT", "SW_A", "SW_B")
LOW_MV = 3400  # at the cell


def make() -> Rp2Board:
    panel = LcdPanel(board.DISPLAY)
    return Rp2Board(Settings(), panel, KEYS, buzzer="AUDIO", gauge="BAT_SENSE", low_mv=LOW_MV)
