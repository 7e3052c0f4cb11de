"""The screens of the solo game."""

from ui import icons

TITLE = "Beagle solo"
ICON = icons.BONE
SEATS = ("Beagle",)
READS = "card"
OWN_ROWS = ()
FACELESS_SHOTS = False
FIRST_MATCH_TIPS = True
HAS_HANDICAPS = False
HAS_ZONES = False
PILOTS_FLY_UNTRACKED = False
