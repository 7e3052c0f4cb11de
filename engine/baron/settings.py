"""What players may change in the duel. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine.card import CARDS, OWN
from engine.setup import MODE, Setting, Setup

SETTINGS = (MODE, Setting("card", OWN, CARDS, optional=True))
SEAT_KINDS = ("human", "rookie", "ace")  # pilots from the weakest
FIRST_CHOICES: dict[str, str] = {}  # for a handheld's first match


def check(setup: Setup) -> None:
    """Accept any setup, since these settings cannot conflict."""
