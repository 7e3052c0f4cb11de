"""The fighters of the random missions.

They are kept apart from any roster, so that a mission's number means the same on every handheld.
"""

from __future__ import annotations

from engine.jets.arms import (
    ARMOURED,
    CANNON,
    DEFIANT,
    MARKSMAN,
    MISSILE,
    NIMBLE,
    ROCKETS,
    STEALTH,
    TURRET,
)
from engine.jets.fighters import MANEUVERS, REVERSALS, Fighter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.dice import Chance

# Name, points, HP, Atk, Def, weapon, ability, and its speeds for F, 45, 90 and U.
_FIGHTERS = (
    ("F38", 22, 4, 2, 1, MISSILE, 0, "123 12 12 2"),
    ("T009", 20, 3, 3, 1, 0, MARKSMAN, "123 123 12 3"),
    ("Dart", 18, 2, 3, 2, 0, NIMBLE, "123 23 13 3"),
    ("Anvil", 17, 4, 3, 0, 0, ARMOURED, "12 12 2 "),
    ("Lance", 18, 2, 4, 1, 0, STEALTH, "123 12 13 2"),
    ("Wasp", 17, 3, 4, 0, 0, DEFIANT, "12 12 12 1"),
    ("Gnat", 16, 3, 2, 0, ROCKETS, NIMBLE, "13 3 13 3"),
    ("Hammer", 23, 4, 1, 1, CANNON, ARMOURED, "123 12 2 2"),
    ("Ghost", 22, 3, 2, 2, MISSILE, STEALTH, "23 23 2 3"),
    ("Badger", 22, 6, 2, 0, ROCKETS, DEFIANT, "12 12 1 1"),
)
_TURNS = (("F",), ("L45-", "R45-"), ("L90-", "R90-"))
_MOST_GAP = 1  # in points, between the sides' average fighters


def deal_squads(chance: Chance, first: int, second: int) -> list[list[Fighter]]:
    """Return squads of these two sizes, of different fighters that are as good on average."""
    while True:
        rows = list(_FIGHTERS)
        hands = [
            [rows.pop(chance.below(len(rows))) for _ in range(size)] for size in (first, second)
        ]
        ours, theirs = [sum([row[1] for row in hand]) for hand in hands]
        if abs(ours * second - theirs * first) <= _MOST_GAP * first * second:
            return [[_fighter(row[0], *row[2:]) for row in hand] for hand in hands]


def transport(hp: int) -> Fighter:
    """Return a slow plane with a turret, to be escorted."""
    return _fighter("Mule", hp, 1, 1, TURRET, 0, "1 1 1 ")


def courier(hp: int) -> Fighter:
    """Return a light plane that has to get through by itself."""
    return _fighter("Courier", hp, 2, 0, 0, 0, "12 12 1 ")


def _fighter(
    name: str, hp: int, attack: int, defence: int, weapon: int, ability: int, speeds: str
) -> Fighter:
    by_turn = speeds.split(" ")
    dial = [REVERSALS[int(speed) - 1] for speed in by_turn.pop()]
    for turns, own in zip(_TURNS, by_turn):
        dial += [MANEUVERS.index(turn + speed) for turn in turns for speed in own]
    return Fighter(name, hp, attack, defence, dial, weapon, ability)
