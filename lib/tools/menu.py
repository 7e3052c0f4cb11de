"""The list of table tools. Each is loaded only while it is open."""

from __future__ import annotations

from ui.widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_TOOLS = ("Dice tray", "Odds", "Counters", "Arc and range check", "Are the dice fair?", "Rules")


def tools(device: Device) -> Flow:
    cursor = 0
    while (chosen := (yield from choose(device.canvas, "Table tools", _TOOLS, cursor))) is not None:
        cursor = chosen
        device.canvas.busy()
        with device.memory.borrow():
            yield from _open_tool(device, _TOOLS[chosen])


def _open_tool(device: Device, label: str) -> Flow:
    if label == "Dice tray":
        from tools.tray import tray

        return tray(device)
    if label == "Odds":
        from tools.odds import odds

        return odds(device)
    if label == "Counters":
        from tools.counters import counters

        return counters(device)
    if label == "Arc and range check":
        from tools.arc_check import arc_check

        return arc_check(device)
    if label == "Are the dice fair?":
        from tools.fairness import fairness

        return fairness(device)
    from tools.rules import any_rules

    return any_rules(device)
