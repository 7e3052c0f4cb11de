"""The files that ship with the firmware: the font, the roster, the card and the rules."""

from __future__ import annotations


def path(name: str) -> str:
    return __file__[: __file__.rfind("__init__")] + name
