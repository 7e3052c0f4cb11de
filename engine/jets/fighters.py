"""A fighter's stats, and the maneuvers that a dial is drawn from."""

# build: move refusals

from __future__ import annotations

from engine import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# A maneuver is an index here: three speeds for each turn, from hard left to hard right.
# fmt: off
MANEUVERS = (
    "L90-1", "L90-2", "L90-3", "L45-1", "L45-2", "L45-3", "F1", "F2", "F3",
    "R45-1", "R45-2", "R45-3", "R90-1", "R90-2", "R90-3",
)
# fmt: on
REVERSALS = (18, 19, 20)  # U1 to U3, of Advanced Jets: there, a turn comes to 180 degrees
STAT_LIMITS = (("hp", 1, 15), ("atk", 1, 6), ("def", 0, 6))


def maneuver_name(maneuver: int) -> str:
    return f"U{speed_of(maneuver)}" if maneuver in REVERSALS else MANEUVERS[maneuver]


def turn_of(maneuver: int) -> int:
    """Return a maneuver's turn in degrees; right is positive."""
    return maneuver // 3 * 45 - 90


def speed_of(maneuver: int) -> int:
    return maneuver % 3 + 1


class Fighter:
    """A fighter's stats. `weapon` and `ability` index engine/jets/arms.py; 0 means none."""

    label = ""  # for screens, where its name would look like another's
    left_out = ""  # set if its roster names a weapon or an ability that the rules lack
    weapon = ability = points = 0

    def __init__(
        self,
        name: str,
        hp: int,
        attack: int,
        defence: int,
        dial: Iterable[int],
        weapon: int = 0,
        ability: int = 0,
        points: int = 0,
    ) -> None:
        for (stat, least, most), value in zip(STAT_LIMITS, (hp, attack, defence)):
            if not least <= value <= most:
                raise Refused(f"{stat} must be from {least} to {most}, not {value}")
        self.name, self.hp, self.attack, self.defence = name, hp, attack, defence
        self.dial = bytes(sorted(set(dial)))
        if not self.dial:
            raise Refused("a dial needs at least one maneuver")
        if weapon or ability or points:
            self.weapon, self.ability, self.points = weapon, ability, points

    def basic(self) -> Fighter:
        """Return the fighter as the basic rules fly it: with no weapon, ability or reversal."""
        dial = [maneuver for maneuver in self.dial if maneuver not in REVERSALS]
        if not (self.weapon or self.ability or len(dial) < len(self.dial)):
            return self
        if not dial:
            raise Refused(f"{self.name} has only reversals, which need the advanced rules")
        plain = Fighter(self.name, self.hp, self.attack, self.defence, dial)
        plain.label = self.label
        return plain
