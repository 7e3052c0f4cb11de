"""The device's own settings."""

from __future__ import annotations

from menus.common import near_misses
from menus.setup.form import Field, Form, explain
from saves.store import PREFERENCES
from shell.device import BRIGHTEST, IDLE_STEP_MS
from ui.keys import BACK, STEP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_SWITCH = (0, 1)
# In steps of IDLE_STEP_MS since the last key. No time in a row comes before one in the row above.
_DIM_TIMES, _SLEEP_TIMES, _OFF_TIMES = (1, 2, 4), (4, 10, 20, 30), (30, 60, 120, 240, 0)


def preferences(device: Device) -> Flow:
    yield from near_misses(device, "settings.toml")
    settings, cursor = _settings(device), 0
    shown = [field for field in settings if field.values]
    for field in shown:
        field.verb = "Explain"
    while True:
        device.canvas.page("Settings")
        form = Form(device, shown[:2] + [Field("Test the keys", verb="Open")] + shown[2:], cursor)
        key, field = yield from form.edit()
        while key in STEP:
            chosen = bytes([setting.value for setting in settings])
            if chosen != device.preferences:
                device.saver.keep_soon(PREFERENCES, chosen)
                device.apply_preferences()
                device.speaker.play((880,))
            key, field = yield from form.edit()
        if key in BACK:
            break
        cursor = form.menu.cursor
        yield from explain(device, field.label) if field.values else _key_test(device)
    device.saver.flush()


def _settings(device: Device) -> list[Field]:
    """List the settings in the order that they are saved in.

    One that this board has no use for has no values.
    """
    brightness, sound, motion, dim, sleep, off = device.preferences
    last = "Power down" if device.board.can_sleep_deeply else "Off reminder"
    return [
        Field("Brightness", brightness, range(1, BRIGHTEST + 1)),
        Field("Sound", sound, _SWITCH, _on_or_off),
        Field("Animations", motion, _SWITCH if device.board.allows_motion else (), _on_or_off),
        _timer("Dim after", dim, _DIM_TIMES),
        _timer("Sleep after", sleep, _SLEEP_TIMES),
        _timer(last, off, _OFF_TIMES) if device.board.may_have_battery else Field(last, off),
    ]


def _timer(label: str, steps: int, usual: tuple[int, ...]) -> Field:
    """Return a timer's field.

    A backup from another version may hold a time that is not offered here.
    """
    return Field(label, steps, usual if steps in usual else (steps,) + usual, _duration)


def _on_or_off(is_on: int) -> str:
    return "on" if is_on else "off"


def _duration(steps: int) -> str:
    seconds = steps * IDLE_STEP_MS // 1000
    if not seconds:
        return "never"
    return f"{seconds // 60} min" if seconds >= 60 else f"{seconds} s"


def _key_test(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.key_test import key_test

        yield from key_test(device)
