"""The device's own settings."""

from __future__ import annotations

from menus.form import Field, Form
from saves.store import PREFERENCES
from shell.device import BRIGHTEST
from ui.keys import BACK, A
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def preferences(device: Device) -> Flow:
    brightness = Field("Brightness", device.brightness, range(1, BRIGHTEST + 1))
    sound = Field("Sound", device.sound, (0, 1), lambda on: "on" if on else "off")
    fields, cursor, key = [brightness, sound, Field("Test the keys")], 0, None
    while key not in BACK:
        device.canvas.page("Settings")
        hints(device.canvas, "Choose")
        form = Form(device, fields, cursor)
        while True:
            key, field = yield from form.edit()
            if key in BACK or (key == A and not field.values):
                break
            if (brightness.value, sound.value) != (device.brightness, device.sound):
                device.brightness, device.sound = brightness.value, sound.value
                device.set_brightness(device.brightness)
                device.play_notes((880,))
                device.saver.keep_soon(PREFERENCES, bytes((device.brightness, device.sound)))
        if key == A:
            cursor = form.menu.cursor
            yield from _key_test(device)
    device.saver.flush()


def _key_test(device: Device) -> Flow:
    with device.heap.borrow():
        from tools.key_test import key_test

        yield from key_test(device)
