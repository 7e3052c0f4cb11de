"""For table mode: key in where a Jets target stands, and get the picture and the call."""

from __future__ import annotations

from engine.geometry import MM
from engine.jets.flight import BAND, explain_shot
from engine.planes import Planes
from engine.setup import Setup
from games.radar import PANEL, Radar
from menus.form import Field, Form
from saves.setups import last_setup
from ui.canvas import BODY, HEIGHT, LINE
from ui.icons import DEGREES
from ui.keys import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_MIDDLE = 1000  # mm: the shooter stands where no table edge comes into the picture


def arc_check(device: Device) -> Flow:
    """Base, arc and range are those of the last Jets match."""
    setup = last_setup(device.store.kept, "jets") or Setup("jets")
    setup["table width"] = setup["table depth"] = 2 * _MIDDLE
    scene = Planes(setup, ("You", "Foe"), (0, 1), (1, 1))
    arc, unlimited = setup["arc"], setup["range"] == "unlimited"
    ahead = Field("Ahead", 120, range(-400, 401))
    right = Field("Right", 0, range(-400, 401))
    facing = Field("Turn", 180, tuple(range(0, 360, 15)), lambda heading: f"{heading}{DEGREES}")
    canvas, key = device.canvas, None
    canvas.clear()
    form = Form(device, [ahead, right, facing], x=PANEL - 1, bottom=BODY + 3 * LINE)
    canvas.prose("mm, centre to centre", PANEL + 6, BODY + 3 * LINE + 5)
    while key not in BACK:
        scene.x = [_MIDDLE * MM, (_MIDDLE + right.value) * MM]
        scene.y = [_MIDDLE * MM, (_MIDDLE + ahead.value) * MM]
        scene.heading = [0, facing.value]
        canvas.title(explain_shot(scene.base(0), scene.base(1), arc, unlimited))
        canvas.fill(0, LINE, PANEL - 2, HEIGHT - LINE, 0)
        radar = Radar(canvas, scene, (scene.pose(0), scene.pose(1)))
        for edge in (-arc // 2, arc // 2):
            radar.ray(scene.pose(0), edge, 12 * BAND, 2)
        key, _ = yield from form.edit()
