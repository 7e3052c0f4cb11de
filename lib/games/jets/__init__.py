"""The screens of Jets."""

from ui import icons

TITLE = "Jets"
ICON = icons.JET
SEATS = ("Player A", "Player B", "Player C", "Player D")
READS = "roster"
OWN_ROWS = ("My dials",)
FACELESS_SHOTS = True
