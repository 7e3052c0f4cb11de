"""What players may change in Biplanes. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine.setup import MODE, Setting, Setup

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
)


def check(setup: Setup) -> None:
    """No two of these settings can conflict."""
