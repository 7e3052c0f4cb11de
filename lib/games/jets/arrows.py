"""A maneuver as an arrow, for matches that have no radar to show it."""

from __future__ import annotations

from engine.jets.fighters import speed_of, turn_of
from engine.jets.phases import UNKNOWN
from games.jets.pictures import SIDE, draw_hp
from ui.canvas import BODY, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.canvas import Canvas

_STEPS = 11  # of an arrow: with one more, they divide by every speed
_FINE = 8  # bits: it is laid out in 256ths of a pixel


class ArrowPreview:
    """Beside a dial: the fighter's hit points, and the maneuver at the cursor."""

    def __init__(self, table: Table[State], piece: int) -> None:
        self._canvas = table.canvas
        draw_hp(table.canvas, table.state, piece, SIDE, BODY, WIDTH - SIDE)

    def show(self, maneuver: int) -> str:
        self._canvas.fill(SIDE, BODY + 8, WIDTH - SIDE, 29, 0)
        if maneuver != UNKNOWN:
            draw_arrow(self._canvas, SIDE + 12, 33, maneuver, 2)
        return ""


def draw_arrow(canvas: Canvas, x: int, y: int, maneuver: int, step: int) -> None:
    """Draw an arrow about (x, y), with a segment for each speed. A `step` of 3 pixels is bold."""
    turn = turn_of(maneuver)
    bend = 0 if turn == 180 else turn * 13 // 32  # 256ths of a radian for each step
    period = (_STEPS + 1) // speed_of(maneuver)
    right, up, step_right, step_up = 0, 0, 0, step << _FINE
    strokes = []
    for count in range(1, _STEPS + 1):
        step_right += step_up * bend >> _FINE
        if count % period:  # the rest are the breaks, which start half a step early
            half = count < _STEPS and not (count + 1) % period
            strokes.append((right, up, right + (step_right >> half), up + (step_up >> half)))
        right, up = right + step_right, up + step_up
        step_up -= step_right * bend >> _FINE
    top = up
    if turn == 180:  # a reversal flies straight, and ends in a hook
        right, up, step_up = 3 * step_up, top - 4 * step_up, -step_up
        strokes += [(0, top, right, top), (right, top, right, up)]
    for side in (1, -1):  # the barbs
        barb_right, barb_up = side * step_up - step_right, -side * step_right - step_up
        strokes.append((right, up, right + barb_right * 3 // 2, up + barb_up * 3 // 2))
    x, y = (x << _FINE) - right // 2, (y << _FINE) + top // 2
    for pen in range(4 if step > 2 else 1):
        left, foot = x + (pen % 2 << _FINE), y + (pen // 2 << _FINE)
        for right, up, to_right, to_up in strokes:
            canvas.line(
                left + right >> _FINE,
                foot - up >> _FINE,
                left + to_right >> _FINE,
                foot - to_up >> _FINE,
            )
