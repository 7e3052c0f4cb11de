"""Screens that can be reached from more than one place. Each is loaded only while it is open."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def tools(device: Device) -> Flow:
    with device.heap.borrow():
        from tools.menu import tools

        yield from tools(device)


def missions(device: Device) -> Flow:
    from shell.opening import new_match

    return new_match(device, "jets", True)


def preferences(device: Device) -> Flow:
    with device.heap.borrow():
        from menus.preferences import preferences

        yield from preferences(device)


def logbook(device: Device) -> Flow:
    with device.heap.borrow():
        from menus.logbook import logbook

        yield from logbook(device)


def rules(device: Device, game: str) -> Flow:
    with device.heap.borrow():
        from tools.rules import rules

        yield from rules(device, game)


def tell_of_shrinking(device: Device) -> Flow:
    with device.heap.borrow():
        from menus.trouble import tell_of_shrinking

        yield from tell_of_shrinking(device)
