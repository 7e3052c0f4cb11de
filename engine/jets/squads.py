"""What a squad is worth in points, and random squads that make a fair match."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.dice import Chance
    from engine.jets.fighters import Fighter

_SWAPS = 300  # tried, at most


def points(squad: Sequence[Fighter], advanced: bool = True) -> int:
    """Return a squad's points: the roster's under the advanced rules, or else an estimate."""
    return sum([(advanced and fighter.points) or estimate(fighter) for fighter in squad])


def estimate(fighter: Fighter) -> int:
    """Estimate a fighter's points: the root of the damage it deals times the damage it can take."""
    square = fighter.attack * fighter.hp * (2 + fighter.defence) * 14
    root = 0
    while root * (root + 1) < square:
        root += 1
    return root


def deal(
    roster: Sequence[Fighter],
    sizes: Sequence[int],
    chance: Chance,
    advanced: bool = True,
    teams: Sequence[int] = (0, 1, 2, 3),
) -> list[list[Fighter]]:
    """Return a squad of each size, with the sides' points as near equal as it can find.

    No fighter is dealt twice unless the roster is too short, or the sides cannot be evened without.
    """
    prices = [points([fighter], advanced) for fighter in roster]
    sides = [teams[player] for player, size in enumerate(sizes) for _ in range(size)]
    hand = [chance.below(len(roster)) for _ in sides]
    flaw = _flaw(hand, prices, sides)
    for _ in range(_SWAPS):
        if not flaw:
            break
        other = hand[:]
        for _ in range(2):  # one change alone is often stuck a point or two away
            other[chance.below(len(hand))] = chance.below(len(roster))
        if (other_flaw := _flaw(other, prices, sides)) <= flaw:
            hand, flaw = other, other_flaw
    return [[roster[hand.pop(0)] for _ in range(size)] for size in sizes]


def _flaw(hand: list[int], prices: list[int], sides: list[int]) -> int:
    """Score how unfair a deal is: mainly by the sides' gap in points, then by repeats."""
    totals: dict[int, int] = {}
    for at, side in zip(hand, sides):
        totals[side] = totals.get(side, 0) + prices[at]
    repeats = min(len(hand), len(prices)) - len(set(hand))
    return (max(totals.values()) - min(totals.values())) * len(hand) + repeats
