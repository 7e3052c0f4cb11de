"""Exact odds of an attack. A die is 4+ or it is not, so ways are counted out of 2**dice."""

# build: joins engine.jets.rules

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SUCCESS = 4  # the least face that hits or blocks


def successes(faces: Sequence[int]) -> int:
    return len([face for face in faces if face >= SUCCESS])


def pools(attack: int, defence: int, band: int) -> tuple[int, int]:
    """Return the attack and defence dice of a shot at this range."""
    return attack + (band == 1), defence + (band == 3)


def success_ways(dice: int) -> list[int]:
    """Return the ways to roll 0, 1, 2... successes."""
    ways = [1]
    for count in range(dice):
        ways.append(ways[count] * (dice - count) // (count + 1))
    return ways


def damage_ways(attack_dice: int, defence_dice: int, per_hit: int = 1, hp: int = 99) -> list[int]:
    """Return the ways to take 0, 1, 2... HP: `per_hit` for each hit, but no more than `hp`."""
    ways = [0] * (min(attack_dice * per_hit, hp) + 1)
    defences = success_ways(defence_dice)
    for hits, hit_ways in enumerate(success_ways(attack_dice)):
        for blocks, block_ways in enumerate(defences):
            ways[min(max(0, hits - blocks) * per_hit, hp)] += hit_ways * block_ways
    return ways
