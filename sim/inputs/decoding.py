"""Text from a stream of bytes in any ordinary encoding, in little memory however long it runs."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from readers.text import BadFile

_BLOCK = 64 * 1024
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_UTF8 = re.compile("[\udc80-\udcff]")  # the bytes that `surrogateescape` has set aside
_NOT_TEXT = "not a text file: save it as plain text, in UTF-8"


def decode_blocks(file: BinaryIO, name: str, limit: int, size: int = 0) -> Iterator[str]:
    """Blocks that end with a line where they can, or BadFile. `size` is the file's, if known."""
    raw = file.read(_BLOCK)
    wide = _wide_encoding(raw)
    decoder = codecs.getincrementaldecoder(wide or "utf-8-sig")
    newlines = io.IncrementalNewlineDecoder(decoder("strict" if wide else "surrogateescape"), True)
    held, count = "", 0
    while True:
        count += len(raw)
        if max(count, size) > limit:
            amount = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
            raise BadFile(name, 0, f"too big: the limit is {amount}")
        try:
            text = held + newlines.decode(raw, final=not raw)
        except UnicodeError as error:
            raise BadFile(name, 0, _NOT_TEXT) from error
        if "\0" in text:
            raise BadFile(name, 0, _NOT_TEXT)
        cut = (raw and text.rfind("\n") + 1) or len(text)
        text, held = text[:cut], text[cut:]
        yield "\n".join(map(_mend, text.split("\n"))) if _NOT_UTF8.search(text) else text
        if not raw:
            return
        raw = file.read(_BLOCK)


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return encoding
    if b"\0" in raw[:2]:  # UTF-16 without its mark
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    return None


def _mend(line: str) -> str:
    """A line that is not UTF-8 is Windows-1252."""
    if not _NOT_UTF8.search(line):
        return line
    return line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
