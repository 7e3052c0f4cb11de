"""The list of table tools."""

from __future__ import annotations

from shell.modules import visit
from ui.widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_TOOLS = (
    ("Dice tray", "tools.tray", "tray"),
    ("Odds", "tools.odds", "odds"),
    ("Counters", "tools.counters", "counters"),
    ("Arc and range check", "tools.arc_check", "arc_check"),
    ("Are the dice fair?", "tools.fairness", "fairness"),
    ("Rules", "tools.rules", "any_rules"),
)


def tools(device: Device) -> Flow:
    rows, chosen = [tool[0] for tool in _TOOLS], 0
    while (chosen := (yield from choose(device.canvas, "Table tools", rows, chosen))) is not None:
        yield from visit(_TOOLS[chosen][1], _TOOLS[chosen][2], device)
