"""A Raspberry Pi with Adafruit's 128 x 64 OLED Bonnet, on Blinka."""

from __future__ import annotations

import os
import re
import time
import tomllib
from pathlib import Path

import webencodings
from filelock import FileLock, Timeout

from boards import oled
from boards.flash_file import SPARE_FILE, FlashFile, GrowingSpare
from boards.hardware import Board
from boards.settings import Settings

KEYS = ("D17", "D22", "D27", "D23", "D5", "D6")  # up, down, left, right, A, B
_TABLE_HEADING = re.compile(r"\s*\[[^,#]*\]\s*(#.*)?")


class Bonnet(Board):
    """A Pi whose working folder stands for the drive, and holds the saves and settings.toml."""

    network = "lan"

    def __init__(self) -> None:
        settings = Settings()
        _read_settings_file(settings)
        self._lock = FileLock("flash.lock")
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise SystemExit("Tallyho is already running in this folder.")
        display = oled.connect(settings, sda="SDA", scl="SCL")
        store = FlashFile(Path("flash.bin").resolve())
        super().__init__(settings, display, store, KEYS)
        self.spare = GrowingSpare(Path(SPARE_FILE).resolve(), store.disk)

    def ticks(self) -> int:
        return time.monotonic_ns() // 1_000_000 % (1 << 29)


def _read_settings_file(settings: Settings) -> None:
    """Put settings.toml in the environment a line at a time, so that a bad one spoils no other."""
    try:
        content = Path("settings.toml").read_bytes()
    except FileNotFoundError:
        return
    except OSError as error:
        settings.complain("", f"cannot be read: {error.strerror}")
        return
    in_table = False
    for line in webencodings.decode(content, "utf-8")[0].splitlines():
        in_table = in_table or bool(_TABLE_HEADING.fullmatch(line))
        ours = re.match(r"\s*TALLYHO_(\w+)", line)
        if in_table:
            if ours:
                settings.complain(ours[1], "must come before any [table]")
            continue
        try:
            for name, value in tomllib.loads(line).items():
                os.environ.setdefault(name, str(value))
        except (OSError, ValueError):
            if ours:
                settings.complain(ours[1], "must be a whole number, or text in double quotes")


def make() -> Bonnet:
    return Bonnet()
