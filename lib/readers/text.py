"""A player's text file, however it was saved, read a little at a time to spare the heap."""

from __future__ import annotations

from engine import Refused, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

MAX_BYTES = 16 * 1024
_CHUNK = 256
_MAX_QUOTED = 24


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
        chunks = load("readers.decoding").wide_to_utf8(held, chunks, path)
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


def _decode(raw: bytes) -> str:
    raw = raw.rstrip(b"\x1a")  # DOS's end of file
    if not raw or max(raw) < 128:
        return raw.decode()
    return load("readers.decoding").decode(raw)


def lower(text: str) -> str:
    """As `str.lower`, which on a board knows no accents."""
    if len(text.encode()) > len(text):
        text = load("readers.decoding").lower_accents(text)
    return text.lower()


def quote(text: str) -> str:
    """A player's words, short enough for a message on the screen."""
    return f'"{text}"' if len(text) <= _MAX_QUOTED else f'"{text[:_MAX_QUOTED]}..."'


def read_number(text: str, what: str, least: int, most: int) -> int:
    """A whole number, also as a spreadsheet writes it: `4.0` or `4,00`."""
    whole, _, fraction = text.replace(",", ".").partition(".")
    digits = whole.lstrip("+")
    is_whole = 0 < len(digits) < 9 and not digits.strip("0123456789") and not fraction.strip("0")
    if not is_whole or not least <= int(digits) <= most:
        raise Refused(f"{what} must be a whole number from {least} to {most}, not {quote(text)}")
    return int(digits)
