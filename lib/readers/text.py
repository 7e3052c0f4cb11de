"""A player's text file, however it was saved, read a little at a time to spare the heap."""

from __future__ import annotations

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import BinaryIO

MAX_BYTES = 16 * 1024
_CHUNK = 256  # two are joined, and a used heap may have no room for much more in one piece
_TIDY_EVERY = 1024
_LONG_LINE = 256


class BadFile(Exception):
    """A file that cannot be used. `line` is 0 when no one line is to blame."""

    def __init__(self, path: str, line: int, cause: str) -> None:
        super().__init__(f"{path}: line {line}: {cause}" if line else f"{path}: {cause}")
        self.path, self.line, self.cause = path, line, cause


def read_pieces(file: BinaryIO, path: str, head: Sequence[bytes] = ()) -> Iterator[tuple[int, str]]:
    """(line number, text). Every line ends in one newline; a long one comes in several pieces.

    `head` is the chunks that have been read from the file already.
    """
    chunks = _chunks(file, path, head)
    held = next(chunks)
    if held[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in held[:128]:
        from readers.utf16 import to_utf8

        chunks, held = to_utf8(held, chunks, path), b""
    line = 1
    for chunk in chunks:
        held += chunk
        # A last CR may be half of a CR LF.
        waiting = b"\r" if chunk and held[-1] == 13 else b""
        held = held[: len(held) - len(waiting)].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        decode = _decoder(held)
        lines = held.split(b"\n")
        held = lines.pop() if chunk else b""
        for raw in lines:
            yield line, decode(raw) + "\n"
            line += 1
        if len(held) > _LONG_LINE:
            cut = len(held) - 1
            while held[cut] & 0xC0 == 0x80 and cut > len(held) - 4:  # inside a UTF-8 character
                cut -= 1
            yield line, decode(held[:cut])
            held = held[cut:]
        held += waiting


def _decoder(raw: bytes) -> Callable[[bytes], str]:
    if max(raw or b" ") < 128 and b"\x1a" not in raw:
        return bytes.decode
    from readers.accented import decode

    return decode


def _chunks(file: BinaryIO, path: str, head: Sequence[bytes]) -> Iterator[bytes]:
    """At least two chunks, of which the last is empty."""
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
    """On a board, or what is kept lies scattered among the litter and splinters the heap."""
    if hasattr(gc, "mem_free"):
        gc.collect()


def lower(text: str) -> str:
    """As `str.lower`, which on a board knows no accents."""
    if len(text.encode()) > len(text):
        from readers.accented import lower_accents

        text = lower_accents(text)
    return text.lower()
