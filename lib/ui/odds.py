"""Odds in words."""

# build: joins ui.dice

from __future__ import annotations

from engine import pilots


def percent(ways: int, total: int) -> str:
    """Write a chance as a percentage.

    One that rounds to nothing or to certainty, but is neither, says so.
    """
    if 0 < ways * 200 < total:
        return "<1%"
    return ">99%" if 0 < (total - ways) * 200 <= total else f"{pilots.percent(ways, total)}%"
