"""What players may change in the duel. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine.setup import MODE, Setup

SETTINGS = (MODE,)


def check(setup: Setup) -> None:
    """One setting cannot conflict."""
