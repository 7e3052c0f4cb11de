"""What players may change in solo. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine.setup import MODE, Setting, Setup

SETTINGS = (MODE, Setting("level", "normal", ("normal", "hard")))


def check(setup: Setup) -> None:
    """These two settings cannot conflict."""
