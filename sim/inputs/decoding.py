"""Text from a stream of bytes, in little memory however long it runs."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

import webencodings

from readers.text import NOT_TEXT, NOT_UTF8, BadFile

_BLOCK = 64 * 1024
_UNDECODED = re.compile("[\udc80-\udcff]")  # the bytes that `surrogateescape` has set aside


def decode_blocks(file: BinaryIO, name: str, limit: int, size: int = 0) -> Iterator[str]:
    """Yield UTF-8 or marked UTF-16 as text, or raise BadFile. `size` is the file's, if known."""
    decoder = webencodings.IncrementalDecoder("utf-8", "surrogateescape")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, count, is_last = 1, 0, False
    while not is_last:
        raw = file.read(_BLOCK)
        count, is_last = count + len(raw), not raw
        if max(count, size) > limit:
            amount = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
            raise BadFile(name, 0, f"too big: the limit is {amount}")
        try:
            text = newlines.decode(decoder.decode(raw, is_last), is_last)
        except UnicodeError as error:
            raise BadFile(name, 0, NOT_TEXT) from error
        if "\0" in text:
            raise BadFile(name, 0, NOT_TEXT)
        if found := _UNDECODED.search(text):
            raise BadFile(name, line + text.count("\n", 0, found.start()), NOT_UTF8)
        line += text.count("\n")
        yield text
