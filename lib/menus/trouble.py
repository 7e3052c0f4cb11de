"""Saying what is wrong, at boot or after a fault, and offering a way on."""

from __future__ import annotations

from saves.store import DAMAGED, FOREIGN, NEWER
from shell.modules import visit
from ui.font import fit, plain
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_STORE = {
    DAMAGED: "Part of the save is damaged. All that came before the damage is kept.",
    FOREIGN: "The store holds another program's data. It stays until you say otherwise.",
    NEWER: "The save is from a newer Tallyho. Update to open it. It stays until you say otherwise.",
}


def at_boot(device: Device) -> Flow:
    for complaint in device.board.complaints:
        yield from message(device.canvas, "Check a setting", plain(complaint))
    if device.store.trouble:
        yield from message(device.canvas, "The save", _STORE[device.store.trouble])


def after_fault(device: Device, fault: str) -> Flow:
    rows = ["Home"]
    ask = f"{fit(fault, 100)}. The serial port has the details."
    if device.store.unfinished is not None:
        rows = ["Resume the match", "Drop the last step"] + rows
    chosen = yield from choose(device.canvas, "Something went wrong", rows, ask=ask)
    if chosen is not None and rows[chosen] != "Home":
        device.canvas.wait()
        yield from visit("shell.opening", "resume", device, chosen == 1)
