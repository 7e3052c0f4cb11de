"""Integers as half-bytes, so that most actions fit one byte.

0-14 stand for themselves. 15 starts any other number: its sign and size follow, three bits to a
half-byte, lowest first, with the fourth bit set while more follow. A last lone 15 is padding.
"""

# build: joins engine.referee

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_ESCAPE = 15


def pack(numbers: Iterable[int]) -> bytes:
    packed, is_half_full = bytearray(), False
    for number in numbers:
        half, rest = number, 0
        if not 0 <= number < _ESCAPE:
            half, rest = _ESCAPE, abs(number) * 2 + (number < 0)
        while True:
            if is_half_full:
                packed[-1] += half - _ESCAPE
            else:
                packed.append(half << 4 | _ESCAPE)  # padded, until another half comes
            is_half_full = not is_half_full
            if not rest:
                break
            half, rest = (rest & 7 | 8, rest >> 3) if rest > 7 else (rest, 0)
    return bytes(packed)


def unpack(packed: Iterable[int]) -> list[int]:
    return list(numbers_in(packed))


def numbers_in(packed: Iterable[int]) -> Iterator[int]:
    """Yield the numbers one by one, as a fragmented heap may have no room for a long list."""
    shift = -1  # outside a long number
    size = 0
    for byte in packed:
        for half in (byte >> 4, byte & 15):
            if shift >= 0:
                size |= (half & 7) << shift
                shift += 3
                if half < 8:
                    yield -(size >> 1) if size & 1 else size >> 1
                    shift = -1
            elif half == _ESCAPE:
                size = shift = 0
            else:
                yield half
