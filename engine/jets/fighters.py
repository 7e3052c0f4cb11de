"""A fighter's stats, and the fifteen maneuvers that a dial is drawn from."""

from __future__ import annotations

from engine import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# A maneuver is an index here: three speeds for each turn, from hard left to hard right.
MANEUVERS = tuple(turn + speed for turn in ("L90-", "L45-", "F", "R45-", "R90-") for speed in "123")
STAT_LIMITS = (("hp", 1, 15), ("atk", 1, 6), ("def", 0, 6))


def turn_of(maneuver: int) -> int:
    """Degrees; right is positive."""
    return maneuver // 3 * 45 - 90


def speed_of(maneuver: int) -> int:
    return maneuver % 3 + 1


class Fighter:
    label = ""  # for screens, where its name would look like another's

    def __init__(self, name: str, hp: int, attack: int, defence: int, dial: Iterable[int]) -> None:
        for (stat, least, most), value in zip(STAT_LIMITS, (hp, attack, defence)):
            if not least <= value <= most:
                raise Refused(f"{stat} must be from {least} to {most}, not {value}")
        self.name, self.hp, self.attack, self.defence = name, hp, attack, defence
        self.dial = bytes(sorted(set(dial)))
        if not self.dial:
            raise Refused("a dial needs at least one maneuver")
