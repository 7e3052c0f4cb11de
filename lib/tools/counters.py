"""Plain counters for hit points or scores."""

from __future__ import annotations

from menus.form import Field, Form
from saves.store import COUNTERS
from ui.canvas import FOOT
from ui.icons import KEY_B
from ui.keys import BACK, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def counters(device: Device) -> Flow:
    saved = device.saver.kept(COUNTERS, bytes(8))
    fields = [Field("Counter " + name, value, range(100)) for name, value in zip("ABCDEFGH", saved)]
    reset, key = Field("Set all to 0"), None
    while key not in BACK:
        device.canvas.page("Counters")
        device.canvas.footer(KEY_B + " Done")
        form = Form(device, fields + [reset], bottom=FOOT)
        while True:
            key, field = yield from form.edit()
            if key in BACK or (key == A and field is reset):
                break
            device.saver.keep_soon(COUNTERS, bytes([field.value for field in fields]))
        if key == A:
            for field in fields:
                field.value = 0
        device.saver.keep_soon(COUNTERS, bytes([field.value for field in fields]))
    device.saver.flush()
