"""Exact odds of the duel's shots and dives."""

from __future__ import annotations

REACH = 3  # the longest shot, in paths
COUNTER = 5  # the least face that turns a dive on the diver


def shot_ways(distance: int) -> list[int]:
    """Return the ways, out of 36, to miss and to hit. Strength n beats n of the six faces."""
    hits = sum(max(0, face - distance) for face in range(1, 7))
    return [36 - hits, hits]


def dive_ways() -> list[int]:
    """Return the ways, out of 6, to be countered and to strike."""
    return [7 - COUNTER, COUNTER - 1]
