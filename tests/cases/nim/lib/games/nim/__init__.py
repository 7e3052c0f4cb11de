"""The screens of Nim."""

from ui import icons

TITLE = "Nim"
ICON = icons.TICK
SEATS = ("North", "South")
READS = ""
OWN_ROWS = ()
FACELESS_SHOTS = False
FIRST_MATCH_TIPS = False
HAS_HANDICAPS = False
HAS_ZONES = False
PILOTS_FLY_UNTRACKED = False
