"""Setting the secret dials."""

from __future__ import annotations

from engine.jets.phases import DIAL, DIALLING
from games.jets.pictures import called, draw_arrow, in_words
from games.radar import PANEL, Radar, enemy_nearby
from ui.canvas import FOOT
from ui.icons import KEY_A, LEFT_RIGHT
from ui.keys import STEP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_ARROW_X, _ARROW_Y = 94, 37


def set_dials(table: Table[State], player: int) -> Flow:
    """Each of a player's dials in turn. B goes back to the one before."""
    while table.state.phase == DIALLING and table.state.turn == player:
        piece = table.state.ready()[0]
        maneuver = yield from _turn_dial(table, piece, table.may_withdraw())
        if maneuver is None:
            table.withdraw()
        else:
            table.decide((DIAL, piece, maneuver))


def _turn_dial(table: Table[State], piece: int, can_go_back: bool) -> Flow[int | None]:
    state, canvas = table.state, table.canvas
    dial = state.fighters[piece].dial
    canvas.page(called(state, piece), "Set the dial")
    canvas.text(LEFT_RIGHT + " Turn", PANEL, FOOT)
    canvas.right(KEY_A + " Set", FOOT)
    if state.tracked:
        ends = [state.destination(piece, maneuver) for maneuver in dial]
        radar = Radar(canvas, state, ends + [state.pose(piece)] + enemy_nearby(state, piece))
    else:
        from games.jets import at_table as grid

        grid.draw_dial(table, dial)
    # It starts anywhere and wraps, so that counting clicks tells nothing.
    cursor = table.device.cursors.below(len(dial))
    while True:
        maneuver, warning = dial[cursor], ""
        if state.tracked:
            radar.wipe()
            radar.line(state.pose(piece), ends[cursor], 2)
            radar.plane(ends[cursor], ghost=True)
            warning = "" if state.on_table(ends[cursor]) else "Off!"
        else:
            grid.mark_dial(table, maneuver, 1)
        canvas.show_part()
        canvas.wipe(_ARROW_X - 30, 16, 61, 32)
        draw_arrow(canvas, _ARROW_X, _ARROW_Y, maneuver, 7)
        canvas.centre(in_words(maneuver), _ARROW_Y + 3, _ARROW_X)
        canvas.text(warning, _ARROW_X - 30, _ARROW_Y - 7)
        key = None
        while key not in STEP:
            key = yield
            if key == A:
                return maneuver
            if key == B and can_go_back:
                return None
        if not state.tracked:
            grid.mark_dial(table, maneuver, 0)
        cursor = (cursor + STEP[key]) % len(dial)
