"""The screens of Biplanes."""

from ui import icons

TITLE = "Biplanes"
ICON = icons.BIPLANE
SEATS = ("Plane A", "Plane B", "Plane C", "Plane D", "Plane E", "Plane F")
READS = ""
OWN_ROWS = ()
FACELESS_SHOTS = True
FIRST_MATCH_TIPS = True
HAS_HANDICAPS = True
HAS_ZONES = False
PILOTS_FLY_UNTRACKED = False
TRACKED_SCREENS = "games.biplanes.tracked"  # with the radar, which every tracked turn shows
