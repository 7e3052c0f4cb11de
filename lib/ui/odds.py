"""Odds in words."""

# build: joins ui.dice

from __future__ import annotations

from engine import pilots


def percent(ways: int, total: int) -> str:
    """Write a chance as a percentage, with "<1%" and ">99%" for what would round to 0 or 100."""
    if 0 < ways * 200 < total:
        return "<1%"
    return ">99%" if 0 < (total - ways) * 200 <= total else f"{pilots.percent(ways, total)}%"
