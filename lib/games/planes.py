"""What the screens of Jets and Biplanes share."""

from __future__ import annotations

from games.radar import BOTTOM, RadarView
from ui.canvas import WIDTH
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import UP, A, B
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Pose
    from engine.planes import Planes
    from games.radar import Spot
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
    bottom: int = BOTTOM,
) -> RadarView:
    """Draw every piece for this player's eyes; on a pilot's turn, for the first person's."""
    for viewer in [player] + list(range(len(state.players))) + [player]:
        if table.is_human(viewer):
            break
    kind = RadarView
    if getattr(state, "advanced", False):
        from games.terrain import TerrainRadar

        kind = TerrainRadar
    radar = kind(table.canvas, state, table.setup.teams[viewer], right, bottom, hp)
    view = radar.frame(focus, table.view)
    if not table.device.secret:  # or the next public screen would betray what was in focus
        table.view = view
    radar.draw()
    return radar


def fly(
    table: Table[Planes], radar: RadarView, piece: int, start: Pose, curved: bool = False
) -> Flow:
    """Show the piece flying to where the radar has it. Its marks and labels come after."""
    if table.device.board.motion:
        radar.draw(piece)
        with table.borrow():
            from games.motion import fly

            yield from fly(radar, piece, start, curved)
        radar.draw()


def explode(table: Table[Planes], x: int, y: int) -> Flow:
    """A burst at this pixel, which leaves the screen as it was."""
    if table.device.board.motion:
        table.device.chore = None  # as `table.borrow` does, but with no sign left on the screen
        with table.device.heap.borrow():
            from games.motion import explode

            yield from explode(table.canvas, x, y)


def accept_or_dispute(table: Table[Planes], piece: int, radar: RadarView) -> Flow[bool]:
    """End a screen that makes a call. Returns whether the players let it stand at once."""
    table.canvas.footer(f"{ZOOM}  {KEY_B} Dispute", KEY_A + " OK")
    while (key := (yield from wait_for(A, B, UP))) == UP:
        radar.zoom()
    if key == A:
        return True
    yield from open_dispute(table, piece)
    return False


def open_dispute(table: Table[Planes], piece: int) -> Flow:
    with table.borrow():
        from games.dispute import dispute

        yield from dispute(table, piece)


def deploy(table: Table[Planes], turn: int) -> Flow:
    with table.borrow():
        from games.placing import deploy

        yield from deploy(table, turn)


def show_placed(table: Table[Planes], piece: int) -> Flow:
    with table.borrow():
        from games.placing import show_placed

        yield from show_placed(table, piece)
