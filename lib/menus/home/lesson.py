"""The short way into the lesson, from a new handheld's home screen."""

from __future__ import annotations

import data
from engine.setup import BUILT_IN
from games.catalogue import about
from ui.flows import wait_for
from ui.keys import BACK, A
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def open_lesson(device: Device, game: str) -> Flow[Setup | None]:
    """Offer the lesson. Return its setup, now saved and ready to play, or None."""
    with device.memory.borrow():
        from games.jets.tips import opening
        from games.tip_pages import draw_tip

        draw_tip(device.canvas, opening(), "")
    hints(device.canvas, "Start")
    device.canvas.show()
    with device.memory.borrow():  # while they read
        from readers.missions import read_mission

        setup = read_mission(data.path("missions/01-first-flight.txt")).setup
    from menus.setup.starting import may_start
    from saves.matches import begin
    from saves.setups import usual_setup

    setup.source, setup.names = BUILT_IN, usual_setup(device.store.kept, game).names
    if (yield from wait_for(A, *BACK)) == A and (yield from may_start(device, setup, about(game))):
        begin(device.saver, setup)
        return setup
    return None
