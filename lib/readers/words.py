"""A player's words: read as numbers, and quoted in messages."""

from __future__ import annotations

from engine import Refused


def quote(text: str, most: int = 24) -> str:
    """Return the text in quotes, cut short enough for a message on the screen."""
    shown = "".join([char if char >= " " else "?" for char in text[:most]])
    return f'"{shown}..."' if len(text) > most else f'"{shown}"'


def read_number(text: str, what: str, least: int, most: int) -> int:
    """Return a whole number, also as a spreadsheet writes it: `4.0`, `4,00` or `1.2E+01`."""
    if len(text) == 1 and "0" <= text <= "9" and least <= int(text) <= most:
        return int(text)
    mantissa, _, power = text.upper().partition("E+")
    whole, _, fraction = mantissa.replace(",", ".").partition(".")
    digits = whole.lstrip("+")
    if power.strip("0"):
        shifted = power in ("1", "01")  # none of our numbers needs more
        digits, fraction = (digits + (fraction or "0")[0], fraction[1:]) if shifted else ("", "")
    is_whole = 0 < len(digits) < 9 and not digits.strip("0123456789") and not fraction.strip("0")
    if not is_whole or not least <= int(digits) <= most:
        raise Refused(f"{what} must be a whole number from {least} to {most}, not {quote(text)}")
    return int(digits)
