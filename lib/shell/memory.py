"""The one owner of the heap: what code is loaded, and what must go when more is wanted.

A flow imports what it needs in the ordinary way:

    with device.heap.borrow():
        from menus.match.history import history

        yield from history(canvas, referee)

Nothing of those modules may be used after the block, nor any object whose class is theirs.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from types import ModuleType

# Only the modules of these packages are ever unloaded.
_OURS = ("engine", "games", "menus", "readers", "saves", "shell", "tools", "ui")
_LIBRARY = "adafruit_display_text"
_IS_BOARD = sys.implementation.name != "cpython"
_ELBOW_ROOM = 8192  # a 4 KB page of the table of names, and as much for the code to work in
_MODULE_ROOM = 3072  # about what a screen's module takes
_SMALL = 64_000  # a heap that has never had this much free
_ALL = 1 << 29
_ROOM_TO_THINK = 10_000, 17_000  # an ace's code and its sums: in its turn, and over its dials


def loaded() -> list[str]:
    return list(sys.modules)


def unload_all_but(resident: list[str], scrub: bool = False) -> None:
    """`scrub` empties them too, as one stale pointer can keep a whole module alive on a board."""
    for name in loaded():
        if name in resident or name in _OURS:  # an empty package is not worth loading again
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
        self._ahead: list[str] = []
        self._surely_free = 0  # so that a loan need not always collect garbage to find out
        self._is_small = True
        self._room_to_think = list(_ROOM_TO_THINK)
        self.is_tight = False  # then code takes turns; once it has been so, it would be again
        self.buffers: list[Callable[[], None]] = []  # each lets go of one that can be made again

    def borrow(self, cost: int = 0) -> Loan:
        """The build writes in `cost`: the bytes that this block's imports will take."""
        self._surely_free -= cost
        if self._surely_free < 2 * _ELBOW_ROOM:
            self._clear(cost + _ELBOW_ROOM)
        return Loan()

    @property
    def is_nearly_full(self) -> bool:
        return self._surely_free < _ELBOW_ROOM

    def is_cramped(self, is_planning: bool) -> bool:
        """Whether a pilot lacked the room to think, when the heap was last tidied."""
        return self.is_tight and self._surely_free < self._room_to_think[is_planning]

    def clear_for_thought(self, is_planning: bool) -> None:
        self._clear(self._room_to_think[is_planning])

    def give_all_to_thought(self, is_planning: bool) -> bool:
        """From now on, as one has run out of memory. False if it had all already."""
        had, self._room_to_think[is_planning] = self._room_to_think[is_planning], _ALL
        self.is_tight = True
        return had != _ALL

    def _clear(self, room: int) -> None:
        while self._spare and self._free() < room:
            giving_way = self._spare.pop(0)
            unload_all_but([name for name in loaded() if name not in giving_way])

    def spare_all_but(self, *cores: list[str]) -> Heap:
        """Say which of the modules now loaded may go to make room: first all but one core, then
        all but the next. As a `with` block, that holds until its end."""
        self._spare = [[name for name in loaded() if name not in core] for core in cores]
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._spare = []

    def shed(self, core: list[str]) -> None:
        """Unload all but these modules. None of the rest may be in use."""
        unload_all_but(core, scrub=_IS_BOARD)
        self._surely_free = max(self._surely_free, _ELBOW_ROOM)

    def load_ahead(self, modules: Iterable[ModuleType]) -> Iterator[None]:
        """A step for each, until another would take the elbow room. `turn_over` keeps them."""
        self._ahead, count = [], len(sys.modules)
        try:
            for module in modules:
                self._ahead.append(module.__name__)
                if len(sys.modules) != count:
                    self.tidy()
                    if self._surely_free < _ELBOW_ROOM + _MODULE_ROOM:
                        return
                    yield
                    count = len(sys.modules)
        except MemoryError:  # it is splintered, so the rest waits until this half has gone
            pass

    def turn_over(self, core: list[str]) -> None:
        """If it is tight, keep only these modules and those that were loaded ahead.

        The rest are not emptied, as a screen may still be running on them.
        """
        if self.is_tight:
            unload_all_but(core + self._ahead)

    def tidy(self) -> None:
        """Collect now, while nobody waits, so that what is kept stays packed together."""
        self._surely_free = self._free()
        if not self._spare:  # a menu is no measure of a match
            self.is_tight |= self._surely_free < 3 * _ELBOW_ROOM
        self._is_small &= self._surely_free < _SMALL
        # A large match splinters a large heap, which might never find the room for one again.
        for let_go in self.buffers if self.is_tight and self._is_small else ():
            let_go()
