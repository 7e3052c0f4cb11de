"""For table mode: key in where a Jets target stands, and get the picture and the call."""

from __future__ import annotations

from engine.geometry import MM, rotate
from engine.jets.flight import explain_shot
from engine.setup import Setup
from games import jets
from menus.setup.form import Field, Form
from saves.setups import last_setup
from ui.canvas import BODY, FOOT, LINE
from ui.icons import DEGREES, KEY_B, LEFT_RIGHT
from ui.keys import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Box
    from shell.device import Device
    from ui.canvas import Canvas
    from ui.keys import Flow

_WIDE, _HIGH = 60, FOOT - 1 - BODY  # of the picture
_FORM_X = _WIDE + 3
# A base's outline in half sides, and then a line from its centre to its nose.
_OUTLINE = ((0, 1), (1, 1), (1, -1), (-1, -1), (-1, 1), (0, 1), (0, 0))


def arc_check(device: Device) -> Flow:
    """Check a shot by its measurements, with the base, arc and range of the last Jets match."""
    setup = last_setup(device.store.kept, jets.NAME) or Setup(jets.NAME)
    half, arc, unlimited = setup["base"] * MM // 2, setup["arc"], setup["range"] == "unlimited"
    ahead = Field("Ahead", 120, range(-400, 401))
    right = Field("Right", 0, range(-400, 401))
    facing = Field("Turn", 180, tuple(range(0, 360, 15)), lambda heading: f"{heading}{DEGREES}")
    canvas, key = device.canvas, None
    canvas.clear()
    form = Form(device, [ahead, right, facing], x=_FORM_X, bottom=BODY + 3 * LINE)
    canvas.prose("Foe's centre, mm from yours", _FORM_X + 2, BODY + 3 * LINE)
    canvas.footer(f"{LEFT_RIGHT} Change  {KEY_B} Back")
    while key not in BACK:
        own = 0, 0, 0, half, half
        foe = right.value * MM, ahead.value * MM, facing.value, half, half
        canvas.title(explain_shot(own, foe, arc, unlimited))
        _draw(canvas, own, foe, arc)
        key, _ = yield from form.edit()


def _draw(canvas: Canvas, own: Box, foe: Box, arc: int) -> None:
    """Draw both bases and the arc as the shooter sees them, so that ahead is up."""
    half = own[3]
    scale = (
        max((abs(foe[0]) + 3 * half) // (_WIDE - 2), (abs(foe[1]) + 3 * half) // (_HIGH - 2)) + 1
    )

    def pixel(x: int, y: int) -> tuple[int, int]:
        return _WIDE // 2 + (x - foe[0] // 2) // scale, BODY + _HIGH // 2 - (
            y - foe[1] // 2
        ) // scale

    canvas.fill(0, BODY, _WIDE + 1, _HIGH + 1, 0)
    for x, y, heading, _, _ in (own, foe):
        corners = [rotate(across * half, along * half, heading) for across, along in _OUTLINE]
        points = [pixel(x + step_x, y + step_y) for step_x, step_y in corners]
        for start, end in zip(points, points[1:]):
            canvas.line(start[0], start[1], end[0], end[1])
    from_x, from_y = pixel(0, 0)
    for edge in (-arc // 2, arc // 2):
        for reach in range(0, _WIDE, 3):
            step_x, step_y = rotate(0, reach, edge)
            if 0 <= from_x + step_x <= _WIDE and from_y - step_y >= BODY:
                canvas.fill(from_x + step_x, from_y - step_y, 1, 1)
