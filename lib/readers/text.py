"""A player's text file, in UTF-8 or marked UTF-16, read a little at a time to spare the heap."""

from __future__ import annotations

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import BinaryIO

MAX_BYTES = 16 * 1024
_CHUNK = 256  # two are joined, and a used heap may have no room for much more in one piece
_TIDY_EVERY = 1024
_LONG_LINE = 256
NOT_TEXT = "not a text file: save it as CSV or plain text, in UTF-8"
NOT_UTF8 = 'this is not UTF-8: use Save As, and choose "UTF-8" or "CSV UTF-8"'
_ODD_SPACES, _INVISIBLE = "\u00a0\u2007\u2009\u202f\u3000", "\ufeff\u200b\u200e\u200f"


class BadFile(Exception):
    """A file that cannot be used. `line` is 0 when no one line is to blame."""

    def __init__(self, path: str, line: int, cause: str) -> None:
        super().__init__(f"{path}: line {line}: {cause}" if line else f"{path}: {cause}")
        self.path, self.line, self.cause = path, line, cause


def encodable(text: str) -> str:
    """Return text with a ? for each byte of a file's name that is not UTF-8."""
    return text.encode("utf-8", "replace").decode()


def read_pieces(file: BinaryIO, path: str, head: Sequence[bytes] = ()) -> Iterator[tuple[int, str]]:
    """Yield (line number, text). Each line ends in one newline; a long one comes in several pieces.

    `head` is the chunks that have been read from the file already.
    """
    chunks = _chunks(file, path, head)
    held = next(chunks)
    if held[:2] in (b"\xff\xfe", b"\xfe\xff"):
        from readers.utf16 import to_utf8

        chunks, held = to_utf8(held, chunks, path), b""
    elif b"\0" in held:
        raise BadFile(path, 0, NOT_TEXT)
    line = 1
    for chunk in chunks:
        held += chunk
        # A last CR may be half of a CR LF.
        waiting = b"\r" if chunk and held[-1] == 13 else b""
        held = held[: len(held) - len(waiting)].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        lines = held.split(b"\n")
        held = lines.pop() if chunk else b""
        for raw in lines:
            yield line, _decode(raw, path, line) + "\n"
            line += 1
        if len(held) > _LONG_LINE:
            cut = len(held) - 1
            while held[cut] & 0xC0 == 0x80 and cut > len(held) - 4:  # inside a UTF-8 character
                cut -= 1
            yield line, _decode(held[:cut], path, line)
            held = held[cut:]
        held += waiting


def _decode(raw: bytes, path: str, line: int) -> str:
    """Return UTF-8 as text, with plain spaces and no invisible marks, or raise BadFile."""
    try:
        text = raw.decode().rstrip("\x1a")  # DOS's end of file
    except UnicodeError:
        raise BadFile(path, line, NOT_UTF8)
    if len(text) < len(raw):  # it is not all ASCII
        for mark in _ODD_SPACES + _INVISIBLE:
            text = text.replace(mark, " " if mark in _ODD_SPACES else "")
    return text


def _chunks(file: BinaryIO, path: str, head: Sequence[bytes]) -> Iterator[bytes]:
    """Yield at least two chunks, of which the last is empty."""
    size = 0
    for chunk in [chunk for chunk in head if chunk] or [file.read(_CHUNK)]:
        size += len(chunk)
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
    """Collect garbage on a board, so that what is kept next does not splinter the heap."""
    if hasattr(gc, "mem_free"):
        gc.collect()


def lower(text: str) -> str:
    """Return the text in lower case, with the accented letters that a board's `lower` skips."""
    if len(text.encode()) > len(text):
        text = "".join([chr(ord(c) + 32) if "À" <= c <= "Þ" and c != "×" else c for c in text])
    return text.lower()
