"""A player's text file, however it was saved, read a little at a time to spare the heap."""

from __future__ import annotations

import gc

from engine import Refused, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

MAX_BYTES = 16 * 1024
_CHUNK = 128
_TIDY_EVERY = 4 * _CHUNK
_MAX_QUOTED = 24
# Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
_WINDOWS = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ"
_SPACES, _INVISIBLE = "\u00a0\u2007\u2009\u202f\u3000", "\ufeff\u200b\u200e\u200f"


class BadFile(Exception):
    """A file that cannot be used. `line` is 0 when no one line is to blame."""

    def __init__(self, path: str, line: int, cause: str) -> None:
        super().__init__(f"{path}: line {line}: {cause}" if line else f"{path}: {cause}")
        self.path, self.line, self.cause = path, line, cause


def read_pieces(file: BinaryIO, path: str) -> Iterator[tuple[int, str]]:
    """(line number, text). Every line ends in one newline; a long one comes in several pieces."""
    chunks = _chunks(file, path)
    held = next(chunks)
    if held[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in held:
        chunks = load("readers.utf16").to_utf8(held, chunks, path)
        held = b""
    line = 1
    for chunk in chunks:
        held += chunk
        # A last CR may be half of a CR LF.
        waiting = b"\r" if chunk and held[-1] == 13 else b""
        held = held[: len(held) - len(waiting)].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        lines = held.split(b"\n")
        held = lines.pop() if chunk else b""
        for raw in lines:
            yield line, _decode(raw) + "\n"
            line += 1
        if len(held) > 2 * _CHUNK:
            cut = len(held) - 1
            while held[cut] & 0xC0 == 0x80 and cut > len(held) - 4:  # inside a UTF-8 character
                cut -= 1
            yield line, _decode(held[:cut])
            held = held[cut:]
        held += waiting


def _chunks(file: BinaryIO, path: str) -> Iterator[bytes]:
    """At least two chunks, of which the last is empty."""
    chunk = file.read(_CHUNK)
    size = len(chunk)
    yield chunk
    while True:
        chunk = file.read(_CHUNK)
        size += len(chunk)
        if size > MAX_BYTES:
            raise BadFile(path, 0, f"too big: the limit is {MAX_BYTES // 1024} KB")
        yield chunk
        if not chunk:
            return
        if size % _TIDY_EVERY == 0:
            tidy_heap()


def tidy_heap() -> None:
    """On a board, or what is kept lies scattered among the litter and splinters the heap."""
    if hasattr(gc, "mem_free"):
        gc.collect()


def _decode(raw: bytes) -> str:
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


def lower(text: str) -> str:
    """As `str.lower`, which on a board knows no accents."""
    if len(text.encode()) > len(text):
        text = "".join([chr(ord(c) + 32) if "À" <= c <= "Þ" and c != "×" else c for c in text])
    return text.lower()


def quote(text: str) -> str:
    """A player's words, short enough for a message on the screen."""
    shown = "".join([char if char >= " " else "?" for char in text[:_MAX_QUOTED]])
    return f'"{shown}..."' if len(text) > _MAX_QUOTED else f'"{shown}"'


def read_number(text: str, what: str, least: int, most: int) -> int:
    """A whole number, also as a spreadsheet writes it: `4.0`, `4,00` or `1.2E+01`."""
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
