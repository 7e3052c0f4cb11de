"""Decides what code is in the heap, which cannot hold all of ours at once.

A menu borrows its code, which is unloaded when the block ends:

    with device.memory.borrow():
        from menus.match.history import history

        yield from history(canvas, referee)

A match's screens and pilots import what they need as they go, and it stays. Between two screens,
`make_room` unloads it if too little is free: first the extras, such as the dials and the rarer
screens, and then the game's main screens too. The rules always stay.

An unloaded module is emptied, as one stale pointer could otherwise keep all of it. So nothing of
it may be used afterwards, nor any object whose class it defined.
"""

# build: joins shell.app

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from boards.hardware import Board

# Bytes to have free before each kind of work, for its code and its garbage in the largest mission.
FOR_A_SCREEN = 18_000
FOR_A_THOUGHT = 17_000
FOR_A_PLAN, FOR_A_LARGE_PLAN = 27_000, 31_000  # a pilot's, while people set their own dials
FOR_A_MENU = 27_000
FOR_A_HINT = 32_000
# Before a match's rules are loaded. With less, it also needs the room of the store's copy.
FOR_A_MATCH, FOR_A_LARGE_MATCH = 62_000, 82_000
FOR_THE_SCREENS = 44_000  # a game's main ones, and beside them a dial with its radar zoomed
FOR_AN_ERASE = 60_000  # which replays the longest match
FOR_A_MISSION = 66_000  # at the home screen, to read one and save it
_FOR_A_MODULE = 7000  # at most, of those that load in a match

# Only the modules named here are ever unloaded. Our top packages are too small to be worth it.
_OURS = ("engine", "games", "menus", "readers", "saves", "shell", "tools", "ui")
_LIBRARY = "adafruit_display_text"
_SPARE_DRIVER = "boards.fat_file"


class Loan:
    """A `with` block. What is imported inside it is unloaded after it."""

    def __enter__(self) -> None:
        self._before = set(sys.modules)

    def __exit__(self, *_: object) -> None:
        _unload_all_but(self._before)


class Memory:
    # build: overlay shell.booting
    def __init__(
        self,
        board: Board,
        stop_background: Callable[[], None],
        show_busy: Callable[[], None],
    ) -> None:
        self._board, self._stop_background, self._show_busy = board, stop_background, show_busy
        self._with_rules: set[str] = set()  # the modules that a match needs throughout
        self._with_screens: set[str] = set()  # those and its main screens, while they are loaded
        self._free = self._modules_counted = 0  # at the last collection

    def borrow(self) -> Loan:
        return Loan()

    def collect(self) -> None:
        """Collect garbage. Do it while nobody waits, so that a key seldom has to."""
        self._free, self._modules_counted = self._board.free_heap(), len(sys.modules)

    def lacks(self, size: int) -> bool:
        """Return whether the board can measure its heap, and has less than this free."""
        if self._modules_counted != len(sys.modules):
            self.collect()
        return 0 < self._free < size

    def begin_match(self, load_screens: Callable[[], object]) -> None:
        """Keep all that is loaded now, and load the main screens, which are the last to go."""
        self._with_rules, self._load_screens = set(sys.modules), load_screens
        is_small = self._free < FOR_A_MATCH  # by the count from before the rules were loaded
        if is_small:
            self.collect()  # the rules and a replay take more than `has_free` allows for
        self.draw_on_reserve(FOR_THE_SCREENS)
        self._bring_screens()
        if not is_small:
            from ui import widgets  # noqa: F401 - an extra that makes most menus open sooner

    def think(self, thought: Iterator[None]) -> Generator[None, None, None]:
        """Run a pilot's plan. Then unload its code, unless a new screen may be sharing it."""
        before = set(sys.modules)
        yield from thought
        if all(name in before or name.startswith("engine.") for name in sys.modules):
            _unload_all_but(before)

    def has_free(self, size: int) -> bool:
        """Return whether this much is free. Collect only if the last time leaves it in doubt."""
        added = len(sys.modules) - self._modules_counted
        if added and self._free - max(added, 0) * _FOR_A_MODULE < size:
            self._show_busy()
            self.collect()
        return self._free >= size

    def make_room(self, size: int) -> None:
        """Unload until this much is free, or only the rules are left. No screen may be running."""
        if self._with_screens:
            self.make_room_beside_screens(size)
        if not self.has_free(size):
            self.unload_screens()

    def draw_on_reserve(self, size: int) -> None:
        """Unless this much is free, give up the room that the board holds for more names."""
        if not self.has_free(size):
            self._board.give_up_reserve()

    def make_room_beside_screens(self, size: int) -> None:
        """Have the main screens, and the extras if this much is free. No screen may be running."""
        if not self._with_screens:
            self._unload(self._with_rules)
            self._bring_screens()
        elif len(sys.modules) > len(self._with_screens) and not self.has_free(size):
            self._unload(self._with_screens)
            self._with_screens = set(sys.modules)  # with any top package that an extra brought

    def unload_screens(self) -> None:
        """Unload all but the rules. No screen may be running."""
        self._unload(self._with_rules)
        self._with_screens = set()

    def _bring_screens(self) -> None:
        self._load_screens()
        self._with_screens = set(sys.modules)

    def _unload(self, kept: set[str]) -> None:
        self._show_busy()
        self._stop_background()  # it may be running on those modules
        _unload_all_but(kept)


def _unload_all_but(kept: set[str]) -> None:
    for name in [name for name in sys.modules if name not in kept]:
        top, _, inner = name.partition(".")
        if inner and top in _OURS or top == _LIBRARY or name == _SPARE_DRIVER:
            sys.modules.pop(name).__dict__.clear()
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)  # a package holds its modules too
