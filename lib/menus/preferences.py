"""The device's own settings. They are saved on leaving."""

from __future__ import annotations

from menus.form import Field, Form, keep
from saves.store import PREFERENCES
from shell.device import BRIGHTEST
from shell.modules import visit
from ui.keys import BACK, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def preferences(device: Device) -> Flow:
    brightness = Field("Brightness", device.brightness, range(1, BRIGHTEST + 1))
    sound = Field("Sound", device.sound, (0, 1), lambda on: "on" if on else "off")
    fields, cursor, key = [brightness, sound, Field("Test the keys")], 0, None
    before = device.brightness, device.sound
    while key not in BACK:
        device.canvas.page("Settings")
        form = Form(device, fields, cursor)
        while True:
            key, field = yield from form.edit()
            if key in BACK or (key == A and not field.values):
                break
            if (brightness.value, sound.value) != (device.brightness, device.sound):
                device.brightness, device.sound = brightness.value, sound.value
                device.set_brightness(device.brightness)
                device.play_notes((880,))
        if key == A:
            cursor = form.menu.cursor
            yield from visit("tools.key_test", "key_test", device)
    if (device.brightness, device.sound) != before:
        yield from keep(device, PREFERENCES, bytes((device.brightness, device.sound)))
