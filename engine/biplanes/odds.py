"""Red and green dice, and the exact odds of a shot."""

from __future__ import annotations

COLOURS = ("green", "red")  # by a face's remainder: even, odd


def shot_ways() -> list[int]:
    """Return the ways, out of 36, to miss and to hit. The same colour evades."""
    ways = [0, 0]
    for attack in range(1, 7):
        for defence in range(1, 7):
            ways[attack % 2 != defence % 2] += 1
    return ways
