"""Counters for hit points or scores, which players can name."""

from __future__ import annotations

from menus.form import Field, Form
from saves.store import COUNTER_NAMES, COUNTERS
from ui.icons import KEY_A, KEY_B
from ui.keys import BACK, A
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
            Field(name or "Counter " + letter, value, range(100))
            for name, letter, value in zip(names, _LETTERS, saver.kept(COUNTERS, bytes(count)))
        ]
        canvas.page("Counters")
        form = Form(device, fields + [Field("Set all to 0")], cursor)
        key = yield from _count(device, form, fields)
        saver.flush()  # the next screen may be slow to load
        if key in BACK:
            return
        cursor = form.menu.cursor
        if cursor < count:
            yield from _rename(device, names, cursor)
        elif (yield from confirm(canvas, "Counters", _RESET, "Keep the counts", "Set to 0")):
            saver.keep(COUNTERS, bytes(count))


def _count(device: Device, form: Form, fields: list[Field]) -> Flow[int]:
    """Until A or B. The form is driven from here, so that A's hint can follow the pointer."""
    hint, editing = "", form.edit()
    next(editing)
    while True:
        wanted = " Name" if form.menu.cursor < len(fields) else " Reset"
        if wanted != hint:
            hint = wanted
            device.canvas.footer(KEY_B + " Done", KEY_A + hint)
        key = yield
        if key == A or key in BACK:
            return key
        try:
            editing.send(key)
        except StopIteration:
            device.saver.keep_soon(COUNTERS, bytes([field.value for field in fields]))
            editing = form.edit()
            next(editing)


def _rename(device: Device, names: list[str], index: int) -> Flow:
    device.canvas.busy()
    with device.heap.borrow():
        from ui.naming import edit_text

        title = "Name counter " + _LETTERS[index]
        name = yield from edit_text(device.canvas, title, names[index], _LONGEST_NAME)
    if name is not None and name != names[index]:
        names[index] = name
        device.saver.keep(COUNTER_NAMES, "\n".join(names).encode())
