"""Menus that open from more than one other. Each is loaded only while it is open."""

# build: joins ui.widgets

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def tools(device: Device) -> Flow:
    with device.memory.borrow():
        from tools.menu import tools

        yield from tools(device)


def preferences(device: Device) -> Flow:
    with device.memory.borrow():
        from menus.home.preferences import preferences

        yield from preferences(device)


def logbook(device: Device) -> Flow:
    with device.memory.borrow():
        from menus.home.logbook import logbook

        yield from logbook(device)


def near_misses(device: Device, path: str) -> Flow:
    with device.memory.borrow():
        from menus.setup.near_misses import tell_near_misses

        yield from tell_near_misses(device, path)


def rules(device: Device, game: str) -> Flow:
    with device.memory.borrow():
        from tools.rules import rules

        yield from rules(device, game)
