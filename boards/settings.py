"""The TALLYHO_ lines of settings.toml. A wrong value is reported, and its default is used."""

from __future__ import annotations

import os

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from microcontroller import Pin

    Claimed = TypeVar("Claimed")

_WRONG_QUOTES = "'‘’“”„"


class Settings:
    def __init__(self) -> None:
        self.complaints: list[str] = []
        self._pins: list[Pin] = []

    def complain(self, name: str, cause: str) -> None:
        complaint = f"settings.toml: TALLYHO_{name} {cause}" if name else f"settings.toml {cause}"
        print(complaint)
        self.complaints.append(complaint)

    def text(self, name: str, default: str = "") -> str:
        try:
            value = os.getenv("TALLYHO_" + name)
            # From CircuitPython 10.2 a bare value comes as text, with any wrong quotes left on.
            text = default if value is None else str(value).strip()
            if not (text and text[0] in _WRONG_QUOTES):
                return text
        except ValueError:  # before 10.2, for anything but a number or "text"
            pass
        self.complain(name, "must be a whole number, or text in double quotes")
        return default

    def word(self, name: str, words: tuple[str, ...]) -> str:
        """Return the setting, which must be one of these words. The first is the default."""
        word = self.text(name, words[0]).lower()
        if word in words:
            return word
        self.complain(name, f"must be {' or '.join(words)}, not {word}")
        return words[0]

    def number(self, name: str, least: int, most: int) -> int | None:
        text = self.text(name).lower()
        if not text:
            return None
        try:
            number = int(text, 16 if text.startswith("0x") else 10)
            if least <= number <= most:
                return number
        except ValueError:
            pass
        self.complain(name, f"must be a number from {least} to {most}, not {text}")
        return None

    def wiring(self, files: tuple[tuple[str, str], ...]) -> str:
        """Return the file in boards/ that TALLYHO_BOARD names, or else this board's own."""
        if name := self.text("BOARD").lower():
            if _is_wiring(name):
                return name
            self.complain("BOARD", f"must name a wiring file in boards, not {name}")
        for prefix, name in files:
            if board.board_id.startswith(prefix):
                return name
        print(
            f"Tallyho has no wiring for this board, {board.board_id}. Copy boards/pico.py to",
            'boards/mine.py, change its pins, and put TALLYHO_BOARD = "mine" in settings.toml.',
        )
        raise SystemExit(1)

    def pin(self, role: str, default: str) -> Pin | None:
        """Return the pin that TALLYHO_PIN_<role> names, or None for "none" or one in use."""
        setting, usual = "PIN_" + role, getattr(board, default)
        name = self.text(setting, default).upper()
        if name == "NONE":
            return None
        pin = getattr(board, name, None)
        if not isinstance(pin, type(usual)):
            self.complain(setting, f"must name a pin of this board, not {name}")
            name, pin = default, usual
        if pin in self._pins:
            self.complain(setting, f"is {name}, which is already in use")
            return None
        self._pins.append(pin)
        return pin

    def claim(self, role: str, default: str, use: Callable[[Pin], Claimed]) -> Claimed | None:
        """Return `use(pin)` for this role's pin, or None if it has no pin that can be used."""
        pin = self.pin(role, default)
        try:
            return None if pin is None else use(pin)
        except (RuntimeError, ValueError) as error:
            self.complain("PIN_" + role, f"cannot be used: {error}")
            return None


def _is_wiring(name: str) -> bool:
    try:
        with open(__file__[: __file__.rfind("settings")] + name + ".py", "rb") as file:
            return b"def make(" in file.read()
    except OSError:
        return False
