"""The choice of a shot that the device has measured."""

from __future__ import annotations

from engine.actions import PASS
from engine.jets.fighters import maneuver_name
from games.jets.pictures import draw_arc, flown_by
from games.jets.shooting.shots import PANEL, guns_of, name_target
from ui.canvas import WIDTH
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import DOWN, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_HOLD = 0, -1, 0  # as a shot


def aim(table: Table[State]) -> Flow:
    """Offer each target with each weapon, nearest first, and then holding fire.

    The first never spends anything, as the guns reach wherever a missile or rockets do.
    """
    state, canvas, guns = table.state, table.canvas, guns_of(table)
    piece = state.active
    ranged = sorted([(guns.range_to(enemy), enemy) for enemy in state.enemies(piece)])
    shots = [(band, at, arm) for band, at in ranged if band for arm in guns.bearing(at, band)]
    if any(weapon for _, _, weapon in shots):
        yield from guns.introduce()
    hints = UP_DOWN + (" Choose" if shots[1:] else " Hold fire") + f"  {KEY_B} Back"
    shots.append(_HOLD)
    cursor, drawn = 0, None
    while True:
        band, target, weapon = shots[cursor]
        if target != drawn:
            _show_target(table, drawn := target, band)
            canvas.footer(hints, KEY_A + (" Fire" if band else " Hold"))
        if band:
            name_target(table, target)
            guns.draw_odds(target, band, weapon, guns.cloud_on(target))
        else:
            canvas.banner("Hold fire", 25, (PANEL + WIDTH) // 2)
        key = yield from wait_for(A, B, UP, DOWN)
        if key == A:
            canvas.busy()
            table.decide(guns.shot(target, band, weapon, 0) if band else (PASS,))
            return
        if key == B:
            from games.jets.going_back import review_moves

            yield from review_moves(table)
            return
        cursor = (cursor + STEP[key]) % len(shots)


def _show_target(table: Table[State], target: int, band: int) -> None:
    """Start a page with the fighter and its target on the radar. Range 0 is for no target."""
    from games.planes.screens import open_radar

    state, piece = table.state, table.state.active
    title = f"{flown_by(table, piece)} {maneuver_name(state.dials[piece])}"
    table.canvas.page(title, f"Range {band}" * bool(band))
    marked = [piece, target] if band else [piece]
    radar = open_radar(table, state, state.turn, (), False, PANEL - 3, marked)
    draw_arc(radar, state, state.pose(piece))
    radar.show()
