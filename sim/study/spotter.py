"""A player who gives the table-mode pilot true answers, so that it can fly in a tracked match."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from engine.actions import FIRE, MOVE, PASS
from engine.geometry import MM, bearing, gap
from engine.jets.advanced import State as AdvancedState
from engine.jets.advanced import orders
from engine.jets.phases import ACTIVATING, AIMING, DIAL, DIALLING, UNKNOWN
from engine.jets.pilots import airmanship, routine, table_pilot

if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.dice import Chance
    from engine.game import Action
    from engine.jets.rules import State
    from engine.pilots import Thinking


def decide(level: str, view: State, chance: Chance) -> Thinking:
    """Decide as the table-mode pilot of this `level`: "rookie" or "ace"."""
    if view.phase == DIALLING:
        return (DIAL, view.ready()[0], UNKNOWN), "It chooses as it moves"
    if view.phase == AIMING:
        return (yield from _shot(view)), "The best of those named"
    if view.phase != ACTIVATING:
        return (yield from routine.deploy(view))
    piece = table_pilot.next_fighter(view)
    blind = view.copy()
    blind.x = blind.y = blind.heading = []  # so that it cannot cheat
    blind.setup = copy.copy(view.setup)
    blind.setup.seats = [level] * len(view.players)
    offered = table_pilot.maneuvers(blind, piece, *sighting(view, piece), chance)
    taken = min(offered, key=lambda maneuver: _objection(view, piece, maneuver))
    return (MOVE, piece, taken), f"Offer {offered.index(taken) + 1} of {len(offered)}"


def sighting(view: State, piece: int) -> tuple[int, int]:
    """Return the hour and the distance of the nearest enemy, or of a runner's far edge."""
    if table_pilot.is_running(view, piece):
        way, distance = (0, 180, 90, 270)[view.owners[piece]], table_pilot.FAR_OFF
    else:
        foe = view.nearest_enemy(piece)
        way = bearing(view.x[foe] - view.x[piece], view.y[foe] - view.y[piece])
        apart = gap(view.base(piece), view.base(foe))
        distance = sum(apart > limit * MM for limit in table_pilot.LIMITS)
    return (way - view.heading[piece] + 15) // 30 % 12 or 12, distance


def _objection(view: State, piece: int, maneuver: int) -> int:
    """Rate how much a player would object to a maneuver: 0 for not at all, and 2 at most."""
    pose = view.destination(piece, maneuver)
    if isinstance(view, AdvancedState):
        if view.escapes(piece, pose):
            return 0
        if view.on_table(pose) and view.on_peak(pose):
            return 1
    return bool(view.touched(view.base_at(pose), piece)) if view.on_table(pose) else 2


def _shot(view: State) -> Generator[None, None, Action]:
    if isinstance(view, AdvancedState):
        return table_pilot.best_shot(view, (yield from orders.shots(view)))
    named = [(FIRE, foe, band) for band, foe, _ in (yield from airmanship.shots(view))]
    return table_pilot.best_shot(view, named)[:2] if named else (PASS,)  # tracked, it has no range
