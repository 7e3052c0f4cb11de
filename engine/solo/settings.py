"""What players may change in solo. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine.setup import MODE, Setting, Setup

LEVEL = Setting("level", "normal", ("normal", "hard", "medium"))  # as saves number them
LEVELS = ("normal", "medium", "hard")  # from the easiest
SETTINGS = (MODE, LEVEL)


def check(setup: Setup) -> None:
    """These two settings cannot conflict."""
