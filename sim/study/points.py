"""What a roster's fighters are worth in Advanced Jets, from matches between random squads."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.dice import CURSOR_STREAM, seeded
from engine.jets import squads
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import Fighter
from engine.setup import Setup
from sim.study.arena import Outcome, load_pilot, match_seed, play

Squad = Sequence[Fighter]

SIZES = ((2, 2), (2, 3), (3, 3), (2, 2), (3, 2))  # of the squads, in turn
_MISMATCH = 1.3  # the most by which one squad's points may exceed the other's, when pricing
_FITTING_STEPS = 150


class Bout(NamedTuple):
    squads: tuple[Squad, Squad]
    outcome: Outcome


def fight(first: Squad, second: Squad, seed: int) -> Bout:
    """Play a match between aces, on the settings of a new advanced match on the device."""
    setup = Setup("jets")
    setup["rules"], setup["bump"] = "advanced", "back"
    setup.squads = [list(first), list(second)]
    return Bout((first, second), play(setup, [load_pilot("jets", "ace")] * 2, seed))


def even_bouts(roster: Squad, count: int, seed: int) -> Iterator[Bout]:
    """Yield matches between squads as the device deals them."""
    chance = seeded(seed, CURSOR_STREAM)
    for index in range(count):
        first, second = squads.deal(roster, SIZES[index % len(SIZES)], chance)
        yield fight(first, second, match_seed(seed, index))


def uneven_bouts(roster: Squad, count: int, seed: int) -> Iterator[Bout]:
    """Yield matches between squads of roughly equal points, to show what a point is worth."""
    chance = seeded(seed, CURSOR_STREAM)
    for index in range(count):
        for _ in range(100):
            first, second = (
                [roster[chance.below(len(roster))] for _ in range(size)]
                for size in SIZES[index % len(SIZES)]
            )
            if 1 / _MISMATCH <= squads.points(first) / squads.points(second) <= _MISMATCH:
                break
        yield fight(first, second, match_seed(seed, index))


def fair_points(roster: Squad, bouts: Sequence[Bout]) -> list[float]:
    """Return the points that best explain who won, with the same mean as the roster's.

    The model is that the odds of winning are the ratio of the squads' points, to some power. It is
    fitted by damped Newton steps, with a slight pull to the listed points for want of evidence.
    """
    listed = [float(squads.points([fighter])) for fighter in roster]
    results = [
        ([[roster.index(fighter) for fighter in squad] for squad in sides], outcome.state.winner)
        for sides, outcome in bouts
        if outcome.state.winner in (0, 1)
    ]
    points, power = listed[:], 5.0
    for _ in range(_FITTING_STEPS):
        # By fighter, and last for the power: the likelihood's slope, and how fast that falls.
        slopes = [(was - now) / 25 for was, now in zip(listed, points, strict=True)] + [5 - power]
        bends = [1 / 25] * len(roster) + [1.0]
        for sides, winner in results:
            totals = [sum(points[at] for at in side) for side in sides]
            lead = math.log(totals[0] / totals[1])
            expected = 1 / (1 + math.exp(-power * lead))
            effects = {-1: lead}
            for side, total, sign in zip(sides, totals, (1, -1), strict=True):
                for at in side:
                    effects[at] = effects.get(at, 0) + sign * power / total
            for at, effect in effects.items():
                slopes[at] += ((winner == 0) - expected) * effect
                bends[at] += expected * (1 - expected) * effect**2
        *steps, power_step = (slope / bend / 3 for slope, bend in zip(slopes, bends, strict=True))
        points = [max(1.0, now + step) for now, step in zip(points, steps, strict=True)]
        power += power_step
    scale = statistics.mean(listed) / statistics.mean(points)
    return [scale * each for each in points]


def equipment(fighter: Fighter) -> list[str]:
    """List the names of a fighter's weapon and ability, if it has them."""
    rows = (WEAPONS[fighter.weapon], fighter.weapon), (ABILITIES[fighter.ability], fighter.ability)
    return [row.name for row, index in rows if index]


def stripped_bouts(roster: Squad, item: str, count: int, seed: int) -> Iterator[tuple[Bout, int]]:
    """Yield matches of a pair with this item against the same pair without, and its seat."""
    carriers = [fighter for fighter in roster if item in equipment(fighter)]
    for index in range(count):
        fighter, seat = carriers[index // 2 % len(carriers)], index % 2
        weapon = 0 if WEAPONS[fighter.weapon].name == item else fighter.weapon
        ability = 0 if ABILITIES[fighter.ability].name == item else fighter.ability
        stats = fighter.name, fighter.hp, fighter.attack, fighter.defence, fighter.dial
        pairs = [fighter] * 2, [Fighter(*stats, weapon, ability)] * 2
        yield fight(pairs[seat], pairs[1 - seat], match_seed(seed, index)), seat
