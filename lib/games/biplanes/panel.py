"""What the screens of tracked Biplanes share: a radar, with a few words at its right."""

# build: joins games.biplanes.tracked

from __future__ import annotations

from games.biplanes.pictures import lettered
from ui.canvas import WIDTH
from ui.font import fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.geometry import Pose
    from games.planes.radar import RadarView
    from games.table import Table

ROOM = 45
PANEL = WIDTH - ROOM


def named(table: Table[State], pieces: list[int]) -> str:
    """Name one plane by its letter and player, or several by their letters alone."""
    if len(pieces) == 1:
        return fit(lettered(table, pieces[0]), ROOM)
    return " ".join([table.state.names[piece] for piece in pieces])


def draw_fire(radar: RadarView, state: State, pose: Pose) -> None:
    radar.ray(state.nose(pose), pose[2], 2 * state.length, 2)
