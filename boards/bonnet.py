"""A Raspberry Pi with Adafruit's 128 x 64 OLED Bonnet, on Blinka."""

from __future__ import annotations

import os
import time
import tomllib
from pathlib import Path

from filelock import FileLock, Timeout

from boards import oled
from boards.flash_file import FlashFile
from boards.hardware import Board
from boards.settings import Settings

KEYS = ("D17", "D22", "D27", "D23", "D5", "D6")  # up, down, left, right, A, B


class Bonnet(Board):
    """Keeps flash.bin and reads settings.toml in the working folder, which stands for the drive."""

    def __init__(self) -> None:
        settings = Settings()
        _read_settings_file(settings)
        self._lock = FileLock("flash.lock")
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise SystemExit("Tallyho is already running in this folder.")
        display = oled.connect(settings, sda="SDA", scl="SCL")
        super().__init__(settings, display, FlashFile(Path("flash.bin").resolve()), KEYS)

    def ticks(self) -> int:
        return time.monotonic_ns() // 1_000_000 % (1 << 29)


def _read_settings_file(settings: Settings) -> None:
    """Do as CircuitPython does: offer settings.toml through os.getenv."""
    try:
        values = tomllib.loads(Path("settings.toml").read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return
    except ValueError as error:
        settings.complain("", f"cannot be read: {error}")
        return
    for name, value in values.items():
        os.environ.setdefault(name, str(value))


def make() -> Bonnet:
    return Bonnet()
