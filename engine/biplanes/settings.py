"""What players may change in Biplanes. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine import Refused
from engine.setup import MODE, Setting, Setup

MOST_BARRELS = 8

SETTINGS = (
    MODE,
    Setting("players", 2, range(2, 7)),
    Setting("table width", 900, range(600, 2001)),
    Setting("table depth", 900, range(600, 2001)),
    Setting("base", 32, range(16, 65)),
    Setting("template length", 96, range(48, 193)),
    Setting("template width", 16, range(8, 33)),
    Setting("ramming", "forced", ("forced", "allowed")),
    Setting("rounds", 0, range(100)),
    Setting("aim", "assisted", ("assisted", "manual"), optional=True),  # only the screens can tell
)
SEAT_KINDS = ("human", "rookie", "veteran", "ace")  # pilots from the weakest
FIRST_CHOICES: dict[str, str] = {}  # for a handheld's first match


def check(setup: Setup) -> None:
    if min(setup.barrels) < 1 or max(setup.barrels) > MOST_BARRELS:
        raise Refused(f"a plane has 1 to {MOST_BARRELS} barrels")
