"""Readies CircuitPython's heap at boot, while it is still in one piece."""

from __future__ import annotations

import builtins
import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_CLAIMED = 256 << 10  # more than any match needs
_FOR_THE_NETWORK = 64 << 10  # lwIP takes its buffers from what the heap has not claimed
_OVERHEAD = 8192  # bytes: the heap's first area, and its tables
_TABLE_OF_NAMES = 2048  # words: 7,700 bytes in one piece for the 1,261st name, and a few before it

# What a module takes to compile, beyond what it takes to load, on a board that was given source.
FOR_THE_COMPILER = (
    16 << 10 if __file__.endswith(".py") and sys.implementation.name != "cpython" else 0
)

_anchors: list[list[None]] = []
_reserve: list[list[None]] = []
_plain_import = builtins.__import__
_limit = 0  # bytes that may be in use, on a board that can serve phones


def prepare() -> None:
    global _limit
    if sys.implementation.name == "cpython":
        return
    from board import board_id

    room = gc.mem_free()  # type: ignore[attr-defined]
    if board_id.endswith("pico2_w"):
        # An area's tables and its rounding up add less than a tenth to what is asked for.
        _limit = (room - _FOR_THE_NETWORK) * 9 // 10
        _claim(_limit, False)
    else:
        _claim(min(room, _MOST_CLAIMED), room < _MOST_CLAIMED)
    _reserve.append([None] * _TABLE_OF_NAMES)
    builtins.__import__ = _import  # type: ignore[assignment]


def free() -> int:
    """Return the bytes that are free, leaving out the network's.

    A full heap takes all the memory that is left, and CircuitPython has no way to forbid that. So
    where there is a network the heap must never fill: code is unloaded by this figure first.
    """
    return _limit - gc.mem_alloc() if _limit else gc.mem_free()  # type: ignore[attr-defined]


def give_up_reserve() -> None:
    """Free the room that is held for the table of names, which few matches fill."""
    builtins.__import__ = _plain_import
    _reserve.clear()


def _claim(room: int, is_all: bool) -> None:
    """Grow the heap by `room` at once. Small anchor lists stay behind, to keep it grown.

    CircuitPython adds to its heap only when live objects fill it, so it would collect garbage far
    more often than it need. Its first area comes in steps of 8 KB, and a second takes the rest.
    """
    size = room - _OVERHEAD
    while size > 0 and not _allocate(size):
        size -= 1024
    if is_all:
        _allocate(5120)
    for anchor in _anchors:
        anchor.clear()
        anchor.extend([None] * 8)  # an area with only its first block in use is given back


def _allocate(size: int) -> bool:
    try:
        _anchors.append([None] * 64 * (size // 256))
    except MemoryError:
        return False
    return True


def _import(*arguments: Any) -> Any:
    """Import as usual, but give up the reserve when the table of names can find no other room.

    CircuitPython keeps every name that it loads. By the time that their table doubles, the heap
    is too splintered for it, however much is free.
    """
    try:
        return _plain_import(*arguments)
    except MemoryError:
        if not _reserve:
            raise
    give_up_reserve()
    gc.collect()
    hasattr(sys, str(id(_reserve)))  # a new name, so that the table takes that room first
    return _plain_import(*arguments)
