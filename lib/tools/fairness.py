"""The faces rolled since power-on, against what fair dice would give."""

from __future__ import annotations

from ui.canvas import WIDTH
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_BASE, _TALLEST = 45, 25


def fairness(device: Device) -> Flow:
    canvas, tally = device.canvas, device.dice.tally
    total, most = sum(tally), max(max(tally), 1)
    canvas.page(f"{total} dice", f"Fair: {total // 6}.{total % 6 * 10 // 6} each")
    for face, count in enumerate(tally):
        x, height = 4 + face * 21, max(1, count * _TALLEST // most)
        canvas.centre(str(count), 11, x + 7)
        canvas.fill(x + 3, _BASE - height, 9, height)
        canvas.text(chr(face + 1), x + 4, _BASE + 2)
    expected = _BASE - max(1, total * _TALLEST // (6 * most))
    for x in range(0, WIDTH, 3):
        canvas.fill(x, expected, 1, 1)
    hints(canvas, "OK")
    yield
