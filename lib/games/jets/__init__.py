"""The screens of Jets."""

from ui import icons

NAME = "jets"
TITLE = "Jets"
ICON = icons.JET
LESSON = "First Flight"  # the mission that tips.py teaches
SEATS = ("Player A", "Player B", "Player C", "Player D")
TRACKED_SCREENS = "games.planes.screens"  # the radar, which every tracked turn shows
READS = "roster"
OWN_ROWS = ("My dials",)
FACELESS_SHOTS = True
FIRST_MATCH_TIPS = False
HAS_HANDICAPS = True
HAS_ZONES = True
PILOTS_FLY_UNTRACKED = True
