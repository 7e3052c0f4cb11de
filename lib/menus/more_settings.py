"""The part of a setup that most matches leave alone."""

from __future__ import annotations

from menus.form import Field, Form
from ui.keys import STEP, A
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def more_settings(
    device: Device, setup: Setup, fields: list[Field], seats: tuple[str, ...]
) -> Flow:
    """`fields` are the settings' own. A game with none goes straight to the names."""
    if not fields:
        yield from _names(device, setup, seats)
        return
    cursor = 1  # on the first setting, where a second press of A only goes back
    while True:
        device.canvas.page("More settings", "mm, degrees")
        hints(device.canvas, "Done")
        form = Form(device, [Field("Names")] + fields, cursor)
        key, field = yield from form.edit()
        while key in STEP:
            key, field = yield from form.edit()
        if key != A or field.values:
            return
        cursor = 0
        yield from _names(device, setup, seats)


def _names(device: Device, setup: Setup, seats: tuple[str, ...]) -> Flow:
    with device.heap.borrow():
        from menus.names import pick_names

        yield from pick_names(device, setup, seats)
