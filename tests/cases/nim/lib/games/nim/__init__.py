"""The screens of Nim."""

from ui import icons

TITLE = "Nim"
ICON = icons.TICK
SEATS = ("North", "South")
READS = ""
OWN_ROWS = ()
FACELESS_SHOTS = False
