"""One small file of wiring for each board, chosen at boot by the board's own name."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board

# By how `board.board_id` begins. Blinka names a Raspberry Pi in capitals.
FILES = (
    ("raspberry_pi_pico", "pico"),
    ("adafruit_macropad_rp2040", "macropad"),
    ("adafruit_qtpy_rp2040", "qtpy"),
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
    import board  # not at the top: the desktop imports this package too, with no board

    for prefix, name in FILES:
        if board.board_id.startswith(prefix):
            return _make(name)
    print(
        f"Tallyho has no wiring for this board, {board.board_id}. It knows the Raspberry Pi Pico",
        "and Pico 2, the MacroPad RP2040, the QT Py RP2040 and the OLED Bonnet. For another,",
        "copy boards/pico.py, change its pins, and add it to FILES in boards/__init__.py.",
    )
    raise SystemExit(1)


def _make(name: str) -> Board:
    __import__("boards." + name)
    made = sys.modules["boards." + name].make()
    for spent in (name, "oled", "settings"):  # the wiring is not needed again
        if sys.modules.pop("boards." + spent, None):
            del globals()[spent]
    return made
