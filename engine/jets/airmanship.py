"""What both Jets pilots know: staying on the table, and the decisions that need no tactics."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, FIRE
from engine.geometry import hypot, rotate
from engine.jets.flight import fly
from engine.jets.rules import DEPLOYING, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.game import Action
    from engine.geometry import Pose
    from engine.jets.rules import State
    from engine.pilots import Decision

_FORESIGHT = 4  # moves; enough to turn about with only 45-degree turns


def safe_maneuvers(view: State, piece: int) -> Generator[None, None, list[tuple[int, Pose]]]:
    """The maneuvers after which a fighter can stay on the table longest, and where they end."""
    dial = view.fighters[piece].dial
    turns = []
    for slowest in (6, 3, 9, 0, 12):  # the tightest of each turn; the last are tried first
        for maneuver in [on for on in dial if slowest <= on < slowest + 3][:1]:
            turns.append(fly((0, 0, 0), maneuver, view.half_base, view.curved))
    rated, steps = [], 0
    for maneuver in dial:
        end = view.destination(piece, maneuver)
        longest, stack = 0, [(1, end)]
        while stack and longest < _FORESIGHT:
            moves, pose = stack.pop()
            if view.on_table(pose):
                longest = max(longest, moves)
                for right, ahead, turn in turns if moves < _FORESIGHT else ():
                    x, y = rotate(right, ahead, pose[2])
                    stack.append((moves + 1, (pose[0] + x, pose[1] + y, pose[2] + turn)))
            steps += 1
            if steps % 48 == 0:
                yield
        rated.append((longest, maneuver, end))
    longest = max(rated)[0]
    return [(maneuver, end) for moves, maneuver, end in rated if moves == longest]


def nearest(view: State, piece: int) -> list[int]:
    """The enemies, the nearest first."""
    x, y, _ = view.pose(piece)
    # Sorting on a board is not stable, so ties are broken here.
    return sorted(
        view.enemies(piece), key=lambda foe: (hypot(view.x[foe] - x, view.y[foe] - y), foe)
    )


def shots(view: State) -> Iterator[tuple[int, int, Action]]:
    """The active fighter's shots as (range, enemy, action), the nearest first."""
    for foe in nearest(view, view.active):
        band = view.shot_range(view.active, foe)
        if band:  # after an overrule, the action states it
            yield band, foe, (FIRE, foe) if view.makes_calls else (FIRE, foe, band)


def routine(view: State) -> Decision:
    """A place to deploy, or how an overruled move ended as far as the device can tell."""
    if view.phase == DEPLOYING:
        return view.choices()[0], "Line abreast, facing the middle"
    piece = view.active
    if not view.on_table(view.pose(piece)):
        return (OFF,), "It ends off the table"
    met = view.touched(view.base(piece), piece)
    return ((COLLIDE,) + tuple(met), "The bases touch") if met else ((CLEAR,), "It ends clear")
