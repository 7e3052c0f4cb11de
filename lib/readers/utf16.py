"""UTF-16, which a spreadsheet calls Unicode text, and which a board cannot decode by itself."""

from __future__ import annotations

from readers.text import NOT_TEXT, BadFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_REPLACEMENT = 0xFFFD


def to_utf8(chunk: bytes, rest: Iterator[bytes], path: str) -> Iterator[bytes]:
    """Yield chunks of UTF-16, which start with a byte-order mark, as UTF-8. The last is empty."""
    big_endian = chunk[0] == 0xFE
    high = 0  # the first half of a surrogate pair
    while chunk:
        converted = bytearray()
        for at in range(0, len(chunk), 2):
            pair = chunk[at : at + 2]
            code = pair[0] << 8 | pair[-1] if big_endian else pair[-1] << 8 | pair[0]
            if code < 9 or len(pair) < 2:
                raise BadFile(path, 0, NOT_TEXT)
            if 0xD800 <= code < 0xDC00:
                high = code
                continue
            if 0xDC00 <= code < 0xE000:
                code = 0x10000 + ((high & 1023) << 10 | code & 1023) if high else _REPLACEMENT
            high = 0
            converted.extend(chr(code).encode())
        if converted:
            yield bytes(converted)
        chunk = next(rest)
    yield b""
