"""Counters for hit points or scores, which players can name."""

from __future__ import annotations

from menus.setup.form import Field, Form
from saves.store import COUNTER_NAMES, COUNTERS
from ui.keys import BACK, STEP
from ui.widgets import confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_LETTERS = "ABCDEFGH"
_LONGEST_NAME = 10
_RESET = "Set all eight to 0? Their names stay."


def counters(device: Device) -> Flow:
    canvas, saver, count, cursor = device.canvas, device.saver, len(_LETTERS), 0
    while True:
        names = (saver.kept(COUNTER_NAMES).decode().split("\n") + [""] * count)[:count]
        fields = [
            Field(name or "Counter " + letter, value, range(100), verb="Name")
            for name, letter, value in zip(names, _LETTERS, saver.kept(COUNTERS, bytes(count)))
        ]
        canvas.page("Counters")
        form = Form(device, fields + [Field("Set all to 0", verb="Reset")], cursor)
        while (key := (yield from form.edit())[0]) in STEP:
            saver.keep_soon(COUNTERS, bytes([field.value for field in fields]))
        saver.flush()  # the next screen may be slow to load
        if key in BACK:
            return
        cursor = form.menu.cursor
        if cursor < count:
            yield from _rename(device, names, cursor)
        elif (yield from confirm(canvas, "Counters", _RESET, "Keep the counts", "Set to 0")):
            saver.keep(COUNTERS, bytes(count))


def _rename(device: Device, names: list[str], index: int) -> Flow:
    device.canvas.busy()
    with device.memory.borrow():
        from ui.naming import edit_text

        title = "Name counter " + _LETTERS[index]
        name = yield from edit_text(device.canvas, title, names[index], _LONGEST_NAME)
    if name is not None and name != names[index]:
        names[index] = name
        device.saver.keep(COUNTER_NAMES, "\n".join(names).encode())
