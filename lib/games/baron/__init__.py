"""The screens of the duel."""

from ui import icons

TITLE = "Beagle & Baron"
ICON = icons.BONE + " " + icons.MUSTACHE
SEATS = ("Beagle", "Baron")
READS = "card"
OWN_ROWS = ()
FACELESS_SHOTS = False
FIRST_MATCH_TIPS = True
HAS_HANDICAPS = False
HAS_ZONES = False
PILOTS_FLY_UNTRACKED = False
