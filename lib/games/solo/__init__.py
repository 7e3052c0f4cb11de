"""The screens of the solo game."""

from ui import icons

TITLE = "Beagle solo"
ICON = icons.BONE
SEATS = ("Beagle",)
READS = "card"
OWN_ROWS = ()
FACELESS_SHOTS = False
