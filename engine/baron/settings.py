"""What players may change in the duel. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine.card import CARDS, OWN
from engine.setup import MODE, Setting, Setup

SETTINGS = (MODE, Setting("card", OWN, CARDS, optional=True))


def check(setup: Setup) -> None:
    """These settings cannot conflict."""
