"""One small file of wiring for each board, chosen at boot by the board's own name."""

# build: public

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
_BOOT_STACK = 128  # words
_OVERHEAD = 8192  # bytes: the heap's first area, and its tables
_MOST_CLAIMED = 256 << 10  # more than any match needs; a network takes its buffers from the rest

# CircuitPython adds to its heap only when live objects fill it, so it would collect garbage far
# more often than it need. The stump of one huge list holds it open, and in one piece.
_free = gc.mem_free() if hasattr(gc, "mem_free") else 0
for _room in range(min(_free, _MOST_CLAIMED) - _OVERHEAD, 0, -1024):
    try:
        _stump = [None] * (_room // 4)
        _stump.clear()
        _stump.extend([None] * 8)  # an area with only its first block in use is given back
        break
    except MemoryError:
        pass


def find() -> Board:
    made = _make()
    # Arguments pass on the stack, so these wipe off stale pointers that would keep the boot's code.
    max(*range(_BOOT_STACK))
    return made


def _make() -> Board:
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
