"""Integers as half-bytes, so that most actions fit one byte.

0-14 stand for themselves. 15 starts any other number: its sign and size follow, three bits to a
half-byte, lowest first, with the fourth bit set while more follow. A last lone 15 is padding.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_ESCAPE = 15


def pack(numbers: Iterable[int]) -> bytes:
    halves = []
    for number in numbers:
        if 0 <= number < _ESCAPE:
            halves.append(number)
            continue
        halves.append(_ESCAPE)
        rest = abs(number) * 2 + (number < 0)
        while rest > 7:
            halves.append(rest & 7 | 8)
            rest >>= 3
        halves.append(rest)
    halves.append(_ESCAPE)
    return bytes([halves[at] << 4 | halves[at + 1] for at in range(0, len(halves) - 1, 2)])


def unpack(packed: Iterable[int]) -> list[int]:
    numbers = []
    shift = -1  # outside a long number
    size = 0
    for byte in packed:
        for half in (byte >> 4, byte & 15):
            if shift >= 0:
                size |= (half & 7) << shift
                shift += 3
                if half < 8:
                    numbers.append(-(size >> 1) if size & 1 else size >> 1)
                    shift = -1
            elif half == _ESCAPE:
                size = shift = 0
            else:
                numbers.append(half)
    return numbers
