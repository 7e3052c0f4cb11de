"""Shows each key as it is pressed, to check the wiring."""

from __future__ import annotations

from ui.icons import KEY_B, LEFT_RIGHT, TICK, UP_DOWN
from ui.keys import MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_NAMES = ("up", "down", "left", "right", "A", "B")
_FACES = UP_DOWN + LEFT_RIGHT + "AB"
_PLACES = ((20, 12), (20, 40), (6, 26), (34, 26), (84, 20), (66, 32))


def key_test(device: Device) -> Flow:
    canvas, key = device.canvas, None
    seen: set[int] = set()
    while key != MENU:
        canvas.page("Press each key", f"{len(seen)} of 6" + (" " + TICK) * (len(seen) == 6))
        for index, (x, y) in enumerate(_PLACES):
            (canvas.fill if index in seen else canvas.frame)(x, y, 13, 13)
            canvas.stamp(_FACES[index], x + 6, y + 6, int(index not in seen))
        if key is not None:
            canvas.right("Pressed: " + _NAMES[key], 47)
        canvas.footer(f"Hold {KEY_B} Done")
        key = yield
        seen.add(key)
