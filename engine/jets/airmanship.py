"""What both Jets pilots know: staying on the table, and the decisions that need no tactics."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, FIRE
from engine.geometry import rotate
from engine.jets.flight import fly
from engine.jets.rules import DEPLOYING, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.game import Action
    from engine.geometry import Pose
    from engine.jets.rules import State
    from engine.pilots import Decision

_FORESIGHT = 4  # moves; enough to turn about with only 45-degree turns


def _moves_left(view: State, pose: Pose, turns: list[Pose], wanted: int) -> int:
    """How many moves can end on the table, up to `wanted`, counting the one that ends here."""
    if not view.on_table(pose):
        return 0
    x, y, heading = pose
    most = 0
    for right, ahead, turn in turns:
        if most == wanted - 1:
            break
        step_x, step_y = rotate(right, ahead, heading)
        after = x + step_x, y + step_y, heading + turn
        most = max(most, _moves_left(view, after, turns, wanted - 1))
    return most + 1


def safe_maneuvers(view: State, piece: int) -> Generator[None, None, list[tuple[int, Pose]]]:
    """The maneuvers after which a fighter can stay on the table longest, and where they end."""
    dial = view.fighters[piece].dial
    turns = []
    for slowest in (0, 12, 3, 9, 6):  # the tightest of each turn, hard turns first
        for maneuver in [on for on in dial if slowest <= on < slowest + 3][:1]:
            turns.append(fly((0, 0, 0), maneuver, view.half_base, view.curved))
    rated = []
    for maneuver in dial:
        pose = view.destination(piece, maneuver)
        rated.append((_moves_left(view, pose, turns, _FORESIGHT), maneuver, pose))
        if len(rated) % 4 == 0:
            yield
    longest = max(rated)[0]
    return [(maneuver, pose) for moves, maneuver, pose in rated if moves == longest]


def targets(view: State) -> list[tuple[int, int]]:
    """The active fighter's shots as (range, enemy), the nearest first."""
    shots = [(view.shot_range(view.active, foe), foe) for foe in view.enemies(view.active)]
    return sorted([pair for pair in shots if pair[0]])


def shot(view: State, target: int, band: int) -> Action:
    """After an overrule, a shot states its range."""
    return (FIRE, target) if view.makes_calls else (FIRE, target, band)


def routine(view: State) -> Decision:
    """A place to deploy, or how an overruled move ended as far as the device can tell."""
    if view.phase == DEPLOYING:
        return view.choices()[0], "Line abreast, facing the middle"
    piece = view.active
    if not view.on_table(view.pose(piece)):
        return (OFF,), "It ends off the table"
    met = view.touched(view.base(piece), piece)
    return ((COLLIDE,) + tuple(met), "The bases touch") if met else ((CLEAR,), "It ends clear")
