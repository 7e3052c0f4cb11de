"""The choice of a shot that the device has measured."""

from __future__ import annotations

from engine.actions import PASS
from games.jets.pictures import flown_by
from games.jets.shots import draw_shot, guns_of
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import DOWN, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def aim(table: Table[State], can_go_back: bool) -> Flow[bool]:
    """Offer each target in turn, nearest first, and then holding fire. Return False for B."""
    state, canvas, guns = table.state, table.canvas, guns_of(table)
    piece = state.active
    ranged = sorted([(guns.range_to(enemy), enemy) for enemy in state.enemies(piece)])
    shots = [shot for shot in ranged if shot[0]]
    hints = UP_DOWN + (" Target" if shots[1:] else " Hold fire") + f"  {KEY_B} Back" * can_go_back
    cursor = -1 if shots[1:] else 0  # or a doubled A would choose among them
    canvas.holds = ""
    while True:
        if 0 <= cursor < len(shots):
            band, target = shots[cursor]
            odds = guns.odds(target, band)
            draw_shot(table, target, band, odds, hints, guns.verb)
        else:
            canvas.page(flown_by(table, piece), "Take a shot")
            canvas.banner("Which target?" if cursor < 0 else "Hold fire", 17)
            canvas.centre("In reach: " + " ".join([state.names[foe] for _, foe in shots]), 38)
            canvas.footer(hints, f"{KEY_A} Hold" * (cursor > 0))
        key = yield
        if key == B and can_go_back:
            return False
        if key == A and cursor >= 0:
            shot = (PASS,) if cursor == len(shots) else (yield from guns.fire(target, band))
            if shot:
                table.decide(shot)
                return True
        elif key in (UP, DOWN):
            cursor = 0 if cursor < 0 else (cursor + STEP[key]) % (len(shots) + 1)
