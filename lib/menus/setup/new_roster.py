"""What becomes of the last squads when the roster has changed."""

from __future__ import annotations

from engine import Refused
from saves.store import ROSTER
from ui.widgets import confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.jets.fighters import Fighter
    from shell.device import Device
    from ui.keys import Flow

    Stamp = Callable[[list[Fighter]], bytes]  # tells one list of fighters from another


def carry_over(
    device: Device, squads: list[list[Fighter]], roster: list[Fighter], stamp: Stamp
) -> Flow[list[list[Fighter]]]:
    """Return the squads to keep.

    They stay if the roster has only gained fighters, or arms for them, or still has all of theirs.
    Otherwise the players choose, since some may be fighters that they edited here.
    """
    old = device.store.kept.get(ROSTER)
    if not old:  # these squads came with a record, and nobody has opened them
        return []
    unarmed = [_unarmed(fighter) for fighter in roster]
    sizes = range(1, len(roster) + 1)
    if any(old == stamp(roster[:size]) for size in sizes):
        return squads
    if any(old == stamp(unarmed[:size]) for size in sizes):
        armed = {stamp([before]): now for before, now in zip(unarmed, roster)}
        return [[armed.get(stamp([fighter]), fighter) for fighter in squad] for squad in squads]
    listed = [stamp([fighter]) for fighter in roster]
    if not all(stamp([fighter]) in listed for squad in squads for fighter in squad):
        ask = "Your squads have fighters that are not in it."
        if (yield from confirm(device.canvas, "A new roster", ask, "Keep them", "Deal afresh")):
            return []
    device.saver.keep(ROSTER, stamp(roster))
    return squads


def _unarmed(fighter: Fighter) -> Fighter:
    try:
        return fighter.basic()
    except Refused:  # it has only reversals
        return fighter
