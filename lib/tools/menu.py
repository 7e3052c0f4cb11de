"""The list of table tools. Each is loaded only while it is open."""

from __future__ import annotations

from ui.widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def tools(device: Device) -> Flow:
    rows, cursor = [label for label, _ in _TOOLS], 0
    while (chosen := (yield from choose(device.canvas, "Table tools", rows, cursor))) is not None:
        cursor = chosen
        device.canvas.busy()
        yield from _TOOLS[chosen][1](device)


def _tray(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.tray import tray

        yield from tray(device)


def _odds(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.odds import odds

        yield from odds(device)


def _counters(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.counters import counters

        yield from counters(device)


def _arc_check(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.arc_check import arc_check

        yield from arc_check(device)


def _fairness(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.fairness import fairness

        yield from fairness(device)


def _rules(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.rules import any_rules

        yield from any_rules(device)


_TOOLS = (
    ("Dice tray", _tray),
    ("Odds", _odds),
    ("Counters", _counters),
    ("Arc and range check", _arc_check),
    ("Are the dice fair?", _fairness),
    ("Rules", _rules),
)
