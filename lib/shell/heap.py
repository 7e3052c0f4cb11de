"""The one owner of the heap: what code is loaded, and what must go when more is wanted.

A flow imports what it needs in the ordinary way:

    with device.heap.borrow():
        from menus.history import history

        yield from history(canvas, referee)

Nothing of those modules may be used after the block, nor any object whose class is theirs.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Only the modules of these packages are ever unloaded.
_OURS = ("engine", "games", "menus", "readers", "saves", "shell", "tools", "ui")
_LIBRARY = "adafruit_display_text"
_IS_BOARD = sys.implementation.name != "cpython"
_ELBOW_ROOM = 8192  # a 4 KB page of the table of names, and as much for the code to work in
_ROOM_TO_THINK = 18_000  # the Jets ace's code, and its sums


def loaded() -> list[str]:
    return list(sys.modules)


def unload_all_but(resident: list[str], scrub: bool = False) -> None:
    """`scrub` empties them too, as one stale pointer can keep a whole module alive on a board."""
    for name in loaded():
        if name in resident or name in _OURS:  # a board collects garbage at every import
            continue
        top = name.partition(".")[0]
        if top in _OURS or top == _LIBRARY:
            module = sys.modules.pop(name)
            if scrub:
                module.__dict__.clear()
            package, _, child = name.rpartition(".")
            if (package in resident or package in _OURS) and hasattr(
                sys.modules.get(package), child
            ):
                delattr(sys.modules[package], child)  # a package holds its modules too


class Loan:
    """A `with` block. What is imported inside it is unloaded after it."""

    def __enter__(self) -> None:
        self._resident = loaded()

    def __exit__(self, *_: object) -> None:
        unload_all_but(self._resident, scrub=_IS_BOARD)


class Heap:
    def __init__(self, free: Callable[[], int]) -> None:
        self._free = free
        self._spare: list[list[str]] = []
        self._surely_free = 0  # so that a loan need not always collect garbage to find out
        # Once either has been so, it would be again.
        self.is_tight = False  # then each half of a round is loaded in its turn
        self.is_cramped = False  # then screens and pilots take turns too
        self.buffers: list[Callable[[], None]] = []  # each lets go of one that can be made again

    def borrow(self, cost: int = 0) -> Loan:
        """The build writes in `cost`: the bytes that this block's imports will take."""
        self._surely_free -= cost
        is_in_doubt = self._surely_free < 2 * _ELBOW_ROOM
        while is_in_doubt and self._spare and self._free() < cost + _ELBOW_ROOM:
            giving_way = self._spare.pop(0)
            unload_all_but([name for name in loaded() if name not in giving_way])
        return Loan()

    def spare_all_but(self, *cores: list[str]) -> None:
        """Say which of the modules now loaded may go to make room: first all but one core, then
        all but the next."""
        self._spare = [[name for name in loaded() if name not in core] for core in cores]

    def shed(self, core: list[str]) -> None:
        """Unload all but these modules. None of the rest may be in use."""
        unload_all_but(core, scrub=_IS_BOARD)

    def tidy(self) -> None:
        """Collect now, while nobody waits, so that what is kept stays packed together."""
        self._surely_free = self._free()
        if not self._spare:  # a menu is no measure of a match
            self.is_cramped |= self.is_tight and self._surely_free < _ROOM_TO_THINK
            self.is_tight |= self._surely_free < 3 * _ELBOW_ROOM
        for let_go in self.buffers if self.is_tight else ():
            let_go()
