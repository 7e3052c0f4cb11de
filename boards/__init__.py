"""One small file of wiring for each board, chosen at boot by the board's own name."""

# build: public

from __future__ import annotations

import sys

from boards import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board

# The start of a `board.board_id`, and its wiring file. Blinka's ids are in capitals.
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

heap.prepare()  # before anything else is loaded
if sys.implementation.name == "cpython":
    from os import environ

    environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")  # or Blinka stops to offer packages


def find() -> Board:
    """Return this board, set up by its wiring file or by the one that TALLYHO_BOARD names."""
    made = _make()
    # Arguments pass on the stack, so this overwrites stale pointers that would pin the boot's code.
    max(*range(_BOOT_STACK))
    return made


def _make() -> Board:
    from boards.settings import Settings  # not at the top: the desktop has no `board`

    settings = Settings()
    name = settings.wiring(FILES)
    __import__("boards." + name)
    made = sys.modules["boards." + name].make()
    made.complaints += settings.complaints
    # Unload the modules that only set things up: each costs heap, and slows the collector.
    for spent in (name, "oled", "rare", "settings", "display"):
        globals().pop(spent, None)
    for module in list(sys.modules):
        package, _, rest = module.partition(".")
        if package.startswith("adafruit_displayio_") or (
            package == "boards" and rest and rest.partition(".")[0] not in globals()
        ):
            del sys.modules[module]
    return made
