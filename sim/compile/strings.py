"""Decides which strings a board makes names of. A name takes half the heap, but takes it for good.

The compiler makes a name of any string of up to ten bytes that is not in a constant tuple.
"""

import ast
import re

from sim.compile.walking import walk

_LONGEST_NAMED, _LONGEST_NAME = 10, 255  # by the compiler, and on a board
_HEADER = 4  # bytes of a .mpy, before its counts and its names
_PADDING = "\x7fnot a name"


def with_names(compiled: bytes, source: bytes) -> bytes:
    """For a resident module: every string of its source is added to the names of its .mpy."""
    count, at = _read_number(compiled, _HEADER)
    counts_end = end = _read_number(compiled, at)[1]  # past the count of its other constants
    names = set()
    for _ in range(count):
        size, end = _read_number(compiled, end)
        if not size & 1:  # an odd one stands for a name that every board has
            names.add(compiled[end : end + size // 2])
            end += size // 2 + 1
    values = (node.value for node in walk(ast.parse(source)) if isinstance(node, ast.Constant))
    texts = {value.encode() for value in values if isinstance(value, str)}
    new = sorted(text for text in texts - names if 1 < len(text) <= _LONGEST_NAME)
    added = b"".join(_number(2 * len(text)) + text + b"\0" for text in new)
    table = compiled[counts_end:end] + added
    counts = _number(count + len(new)) + compiled[at:counts_end]
    return compiled[:_HEADER] + counts + table + compiled[end:]


def _read_number(compiled: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, highest first. Returns where it ends, too."""
    number = 0
    while compiled[at] & 128:
        number, at = number << 7 | compiled[at] & 127, at + 1
    return number << 7 | compiled[at], at + 1


def _number(number: int) -> bytes:
    written = bytes([number & 127])
    while number := number >> 7:
        written = bytes([128 | number & 127]) + written
    return written


def padded(source: str) -> str:
    """For a passing module. Its short strings are made too long for names, until `unpadded`."""
    tree = ast.parse(source)
    for node in walk(tree):
        text = getattr(node, "value", None)
        # A board makes names of single characters anyway.
        if isinstance(text, str) and 1 < len(text.encode()) <= _LONGEST_NAMED:
            node.value = _PADDING + text  # type: ignore[attr-defined]
    return ast.unparse(tree)


def unpadded(compiled: bytes) -> bytes:
    """In a .mpy, a string is its length and then its bytes."""
    pattern = re.compile(b"(.)" + _PADDING.encode(), re.DOTALL)
    return pattern.sub(lambda found: bytes([found[1][0] - len(_PADDING)]), compiled)
