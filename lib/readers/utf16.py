"""UTF-16, which a spreadsheet calls Unicode text, and which a board cannot decode by itself."""

from __future__ import annotations

from readers.text import BadFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_REPLACEMENT = 0xFFFD
_LEAST_ZEROS = 4  # fewer, with no byte-order mark, are damage
_NOT_TEXT = "not a text file: save it as CSV or plain text, in UTF-8"


def to_utf8(chunk: bytes, rest: Iterator[bytes], path: str) -> Iterator[bytes]:
    """Chunks of UTF-16, with or without a byte-order mark, as UTF-8. The last is empty."""
    if chunk[:2] not in (b"\xff\xfe", b"\xfe\xff") and chunk.count(b"\0") < _LEAST_ZEROS:
        raise BadFile(path, 0, _NOT_TEXT)
    big_endian = chunk[:2] == b"\xfe\xff" or (
        chunk[:2] != b"\xff\xfe" and chunk.find(b"\0") % 2 == 0
    )
    high = 0  # the first half of a surrogate pair
    while chunk:
        converted = bytearray()
        for at in range(0, len(chunk), 2):
            pair = chunk[at : at + 2]
            code = pair[0] << 8 | pair[-1] if big_endian else pair[-1] << 8 | pair[0]
            if code < 9 or len(pair) < 2:
                raise BadFile(path, 0, _NOT_TEXT)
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
