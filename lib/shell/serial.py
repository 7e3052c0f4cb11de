"""The requests that a computer can make on the serial port."""

from __future__ import annotations

from saves.dump import print_store
from saves.transfer import BUSY, EXPORT, REQUEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device


def answer(device: Device, line: str) -> bool:
    """Act on one line. Return whether it needs the screen, to ask the players first."""
    if line == EXPORT:
        slot = device.store.slot("jets")
        if slot and slot.is_open and not slot.result:  # a dial may be face down
            return True
        print_store(device.board.store)
    elif line == REQUEST:
        if not (device.game and device.store.locked):
            return True
        print(BUSY)  # the match is not being saved, so leaving it would lose it
    return False
