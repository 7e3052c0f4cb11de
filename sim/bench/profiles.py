"""Adds up where the time of chosen keys goes, by function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sim.bench.board import Replay
from sim.bench.recording import Press
from sim.bench.timing import steps_where
from sim.rig.profile import Cost, costs

USUAL = ("boot", "cursor", "screen")
# A held key is left out of the kinds, since most of its time is the holding.
_KINDS: dict[str, Callable[[Press], bool]] = {
    "all": lambda press: not press.key.startswith("hold-"),
    "boot": lambda press: press.key == "power",
    "cursor": lambda press: press.moves_cursor,
    "screen": lambda press: press.opens_screen and press.key != "hold-b",
}


@dataclass(frozen=True)
class Profile:
    steps: int
    mean_ms: float
    by_self: list[Cost]
    by_inclusive: list[Cost]


def profile(replays: Sequence[Replay], chosen: str, rows: int) -> Profile:
    """Profile the `chosen` steps: a kind, a key, or the start of a label that A picks."""
    wanted = _KINDS.get(chosen, lambda press: press.key == chosen or press.picks(chosen))
    steps = steps_where(wanted, *replays)
    found = costs(steps)
    by_inclusive = sorted(found, key=lambda cost: -cost.inclusive_ms)
    total = sum(cost.self_ms for cost in found)
    return Profile(len(steps), total, found[:rows], by_inclusive[:rows])
