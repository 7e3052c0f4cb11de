"""Text that is not plain ASCII."""

from __future__ import annotations

# Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
_WINDOWS = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ"
_SPACES, _INVISIBLE = "\u00a0\u2007\u2009\u202f\u3000", "\ufeff\u200b\u200e\u200f"


def decode(raw: bytes) -> str:
    """UTF-8 if it can be, or else Windows-1252; with plain spaces and no byte-order mark."""
    raw = raw.rstrip(b"\x1a")  # DOS's end of file
    try:
        text = raw.decode()
        if len(text) == len(raw):
            return text
    except UnicodeError:
        text = ""
        for byte in raw:
            text += _WINDOWS[byte - 128] if 128 <= byte < 160 else chr(byte)
    for mark in _SPACES + _INVISIBLE:
        text = text.replace(mark, " " if mark in _SPACES else "")
    return text


def lower_accents(text: str) -> str:
    return "".join([chr(ord(c) + 32) if "À" <= c <= "Þ" and c != "×" else c for c in text])
