"""Changed copies of a fighter. One that is in a roster or a squad is never changed itself."""

from __future__ import annotations

from engine.jets.fighters import Fighter
from engine.jets.squads import estimate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


def stats_of(fighter: Fighter) -> list[int]:
    return [fighter.hp, fighter.attack, fighter.defence, fighter.weapon, fighter.ability]


def refit(
    old: Fighter, name: str = "", stats: Sequence[int] = (), dial: Iterable[int] = ()
) -> Fighter:
    """Return a changed copy of a fighter.

    `stats` replace the first of `stats_of`, and its points go up or down with them.
    """
    hp, attack, defence, weapon, ability = list(stats) + stats_of(old)[len(stats) :]
    new = Fighter(name or old.name, hp, attack, defence, dial or old.dial, weapon, ability)
    if old.points and (weapon, ability) == (old.weapon, old.ability):
        new.points = max(1, old.points * estimate(new) // estimate(old))
    return new


def is_same_fighter(one: Fighter, other: Fighter) -> bool:
    return (one.name, stats_of(one), one.dial) == (other.name, stats_of(other), other.dial)
