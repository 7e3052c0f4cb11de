"""The house rule `bump back`: miniatures cannot overlap, so a mover that collides slides clear."""

from __future__ import annotations

from engine import events
from engine.geometry import MM, rotate
from engine.jets.fighters import REVERSALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.geometry import Pose
    from engine.jets.sky import Sky
    from engine.planes import Planes

_STEP = 5  # mm


def bump_back(state: Sky, piece: int) -> list[Event]:
    """Slide a mover clear of what it hit, and return the event that says how far."""
    x, y, heading = state.pose(piece)
    landing = x, y, heading + 180 * (state.dials[piece] in REVERSALS)
    distance = _slide_by(state, piece, landing)
    state.x[piece], state.y[piece], _ = _ahead(landing, distance)
    kind = events.SLID_ON if distance > 0 else events.SLID_BACK
    return [(kind, piece, abs(distance))] if distance else []


def _slide_by(state: Planes, piece: int, pose: Pose) -> int:
    """Return how many mm ahead of where it landed a mover comes to rest. Backwards is negative."""
    for step in (-_STEP, _STEP):
        distance = 0
        while _touches_a_survivor(state, piece, _ahead(pose, distance)):
            distance += step
        if state.on_table(_ahead(pose, distance)):
            return distance
    return 0


def _ahead(pose: Pose, distance: int) -> Pose:
    step_x, step_y = rotate(0, distance * MM, pose[2])
    return pose[0] + step_x, pose[1] + step_y, pose[2]


def _touches_a_survivor(state: Planes, piece: int, pose: Pose) -> bool:
    return any(state.hp[other] for other in state.touched(state.base_at(pose), piece))
