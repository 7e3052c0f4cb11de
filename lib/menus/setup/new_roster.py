"""What becomes of the last squads when the roster has changed."""

from __future__ import annotations

from engine import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.jets.fighters import Fighter

    Stamp = Callable[[list[Fighter]], bytes]  # tells one list of fighters from another


def carry_over(
    squads: list[list[Fighter]], roster: list[Fighter], old: bytes | None, stamp: Stamp
) -> list[list[Fighter]]:
    """Return the squads to keep.

    They stay if the roster with the `old` stamp has only gained fighters, or arms for them.
    """
    unarmed = [_unarmed(fighter) for fighter in roster]
    sizes = range(1, len(roster) + 1)
    if not any(old in (stamp(roster[:size]), stamp(unarmed[:size])) for size in sizes):
        return []
    armed = {stamp([before]): now for before, now in zip(unarmed, roster)}
    return [[armed.get(stamp([fighter]), fighter) for fighter in squad] for squad in squads]


def _unarmed(fighter: Fighter) -> Fighter:
    try:
        return fighter.basic()
    except Refused:  # it has only reversals
        return fighter
