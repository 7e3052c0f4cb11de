"""Text from a file by the device's own decoder, as MicroPython has no codecs."""

from __future__ import annotations

from readers import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO


def decode_blocks(file: BinaryIO, name: str, limit: int, size: int = 0) -> Iterator[str]:
    usual, text.MAX_BYTES = text.MAX_BYTES, limit
    try:
        return iter(["".join([piece for _, piece in text.read_pieces(file, name)])])
    finally:
        text.MAX_BYTES = usual
