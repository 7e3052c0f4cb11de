"""A store opened on the desktop, as the firmware would open it."""

from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

from saves.saver import Saver
from shell.heap import Heap
from sim.handheld.flash import Flash

if TYPE_CHECKING:
    from boards.hardware import Board


def open_saver(flash: Flash, card: Path | None = None) -> Saver:
    """`card` is for shrinking a match that was played on it, if room runs short."""
    board = SimpleNamespace(store=flash, ticks=lambda: 0, card_file=str(card or ""))
    return Saver(cast("Board", board), Heap(free=lambda: 0))
