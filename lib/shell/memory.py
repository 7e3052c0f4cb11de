"""Decides what code is in the heap, which cannot hold all of ours at once.

A menu borrows its code, which is unloaded when the block ends:

    with device.memory.borrow():
        from menus.match.history import history

        yield from history(canvas, referee)

A match keeps its rules. Its screens and pilots import what they need as they go, and that stays
until `make_room` finds too little free and unloads it all.

An unloaded module is emptied, as one stale pointer could otherwise keep all of it. So nothing of
it may be used afterwards, nor any object whose class it defined.
"""

# build: joins shell.app

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Bytes to have free before each kind of work: for its code, and for what it makes as it runs.
FOR_A_SCREEN = 16_000
FOR_A_THOUGHT = 28_000
FOR_A_MENU = 32_000

# Only the modules of these packages are ever unloaded. The empty packages themselves stay.
_OURS = ("engine", "games", "menus", "readers", "saves", "shell", "tools", "ui")
_LIBRARY = "adafruit_display_text"


class Loan:
    """A `with` block. What is imported inside it is unloaded after it."""

    def __enter__(self) -> None:
        self._before = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        _unload_all_but(self._before)


class Memory:
    # build: overlay shell.booting
    def __init__(self, measure: Callable[[], int], before_unloading: Callable[[], None]) -> None:
        """`measure` collects garbage and returns the free bytes."""
        self._measure, self._before_unloading = measure, before_unloading
        self._kept: list[str] = []
        self._free = self._modules_when_measured = 0

    def borrow(self) -> Loan:
        return Loan()

    def keep_loaded(self) -> None:
        """Exempt the modules now loaded from `make_room`."""
        self._kept = list(sys.modules)

    def collect(self) -> None:
        """Collect garbage while nobody waits, so that a key seldom has to."""
        self._free, self._modules_when_measured = self._measure(), len(sys.modules)

    def has_room(self, size: int) -> bool:
        """Return whether this much is free. The last collection answers, if it still can."""
        if self._free < size or self._modules_when_measured != len(sys.modules):
            self.collect()
        return self._free >= size

    def make_room(self, size: int) -> None:
        """Unload the match's screens and pilots if less is free. No screen may be running."""
        if not self.has_room(size):
            self._before_unloading()
            _unload_all_but(self._kept)


def _unload_all_but(kept: list[str]) -> None:
    for name in list(sys.modules):
        if name in kept or name in _OURS:
            continue
        top = name.partition(".")[0]
        if top in _OURS or top == _LIBRARY:
            sys.modules.pop(name).__dict__.clear()
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)  # a package holds its modules too
