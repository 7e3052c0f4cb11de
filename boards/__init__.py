"""One small file of wiring for each board, chosen at boot by the board's own name."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board

# By how `board.board_id` begins, unless TALLYHO_BOARD names a file. Blinka's ids are in capitals.
FILES = (
    ("raspberry_pi_pico", "pico"),
    ("adafruit_macropad_rp2040", "macropad"),
    ("adafruit_qtpy_rp2040", "qtpy"),
    ("pajenicko_picopad", "picopad"),
    ("pimoroni_picosystem", "picosystem"),
    ("RASPBERRY_PI_", "bonnet"),
)
MOST_SEED = (1 << 30) - 1  # of TALLYHO_SEED; a larger integer would allocate
_LEFT_UNCLAIMED = 16384  # bytes: the heap's first area, its tables, and some for the firmware

# CircuitPython adds to its heap only when live objects fill it, so it would collect garbage far
# more often than it need. The stump of one huge list holds it open, and in one piece.
try:
    _stump = [None] * ((gc.mem_free() - _LEFT_UNCLAIMED) // 4)  # type: ignore[attr-defined]
    _stump.clear()
except (AttributeError, MemoryError):  # CPython, or a heap that is open already
    pass


def find() -> Board:
    from boards.settings import Settings  # not at the top: the desktop has no `board`

    settings = Settings()
    name = settings.wiring(FILES)
    __import__("boards." + name)
    made = sys.modules["boards." + name].make()
    made.complaints += settings.complaints
    for spent in (name, "oled", "rare", "settings"):  # they only set things up
        if sys.modules.pop("boards." + spent, None):
            del globals()[spent]
    return made
