"""Text that is not ASCII. A board decodes only UTF-8, so the rest is done by hand."""

from __future__ import annotations

from readers.text import BadFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
_WINDOWS = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ"
_SPACES = "\u00a0\u2007\u2009\u202f\u3000"
_INVISIBLE = "\ufeff\u200b\u200e\u200f"
_REPLACEMENT = 0xFFFD


def decode(raw: bytes) -> str:
    """UTF-8 if it can be, or else Windows-1252; with plain spaces and no byte-order mark."""
    try:
        text = raw.decode()
    except UnicodeError:
        text = "".join([_WINDOWS[byte - 128] if 128 <= byte < 160 else chr(byte) for byte in raw])
    for space in _SPACES:
        text = text.replace(space, " ")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text


def wide_to_utf8(chunk: bytes, rest: Iterator[bytes], path: str) -> Iterator[bytes]:
    """Chunks of UTF-16, with or without a byte-order mark, as UTF-8. The last is empty."""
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
                raise BadFile(path, 0, "not a text file: save it as CSV or plain text, in UTF-8")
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


def lower_accents(text: str) -> str:
    """Lower the accented capitals of Western Europe."""
    return "".join([chr(ord(c) + 32) if "À" <= c <= "Þ" and c != "×" else c for c in text])
