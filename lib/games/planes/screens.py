"""What the screens of Jets and Biplanes share."""

from __future__ import annotations

from games.planes.radar import RadarView
from ui.canvas import WIDTH
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Pose
    from engine.planes import Planes
    from games.planes.picture import Spot
    from games.table import Table
    from ui.keys import Flow

ZOOM = UP_DOWN[0] + " Zoom"


def open_radar(
    table: Table[Planes],
    state: Planes,
    player: int,
    focus: Sequence[Spot] = (),
    hp: bool = False,
    right: int = WIDTH - 1,
    marked: Sequence[int] = (),
) -> RadarView:
    """Draw the radar for this player's eyes; on a pilot's turn, for the first person's.

    It frames `focus` and the `marked` pieces, which the screen is about; with none, every piece.
    """
    table.canvas.show_title()
    for viewer in [player] + list(range(len(state.players))) + [player]:
        if table.is_human(viewer):
            break
    kind = RadarView
    if getattr(state, "advanced", False):
        from games.planes.terrain import TerrainRadar

        kind = TerrainRadar
    radar = kind(table.canvas, state, table.setup.teams[viewer], right, hp, marked)
    view = radar.frame(focus, table.radar_frame)
    if not table.canvas.is_secret:  # or the next public screen would betray what was in focus
        table.radar_frame = view
    radar.draw()
    return radar


def fly(
    table: Table[Planes], radar: RadarView, piece: int, start: Pose, curved: bool = False
) -> Flow:
    """Show the piece flying to where the radar has it. Its lines and labels come after."""
    if table.canvas.animates:
        radar.draw(piece)
        from games.planes.motion import fly

        yield from fly(radar, piece, start, curved)
        radar.draw()


# build: overlay games.planes.checking
def accept_or_dispute(table: Table[Planes], piece: int, radar: RadarView) -> Flow[bool]:
    """End a screen that makes a call. Return whether the players let it stand at once."""
    table.canvas.footer(f"{ZOOM}  {KEY_B} Dispute", KEY_A + " OK")
    key = yield from wait_for(A, B, UP)
    if key == B:
        yield from open_dispute(table, piece)
    elif key == UP:
        from games.planes.zoom import look_closer

        yield from look_closer(radar)
        table.repeat_report()
    return key == A


# build: overlay games.planes.checking
def open_dispute(table: Table[Planes], piece: int) -> Flow:
    from games.planes.dispute import dispute

    yield from dispute(table, piece)
