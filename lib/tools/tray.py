"""A tray of 1 to 12 dice."""

from __future__ import annotations

from ui.canvas import FOOT, WIDTH
from ui.dice import draw_dice, tumble
from ui.icons import KEY_A, LEFT_RIGHT
from ui.keys import BACK, MORE, A
from ui.widgets import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_MOST, _ROW = 12, 6
_LEFT, _PITCH = 7, 20


def tray(device: Device) -> Flow:
    canvas, count, key = device.canvas, 3, None
    while key not in BACK:
        faces = device.dice.roll(count) if key == A else [0] * count
        canvas.page("Dice tray", counted(count, "die", "dice"))
        canvas.footer(LEFT_RIGHT + " How many", KEY_A + " Roll")
        for row in range((count + _ROW - 1) // _ROW):
            some = faces[row * _ROW : (row + 1) * _ROW]
            if key == A:
                yield from tumble(device, _LEFT, 12 + row * 17, some, 4, _PITCH)
            else:
                draw_dice(canvas, _LEFT, 12 + row * 17, some, 4, _PITCH)
        if key == A:
            odd = sum([face % 2 for face in faces])
            canvas.text(f"4+: {len([face for face in faces if face >= 4])}", 0, FOOT - 10)
            canvas.right(f"Odd {odd}  Even {count - odd}", FOOT - 10, WIDTH)
        key = yield
        if key in MORE:
            count = (count - 1 + MORE[key]) % _MOST + 1
