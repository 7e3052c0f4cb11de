"""Tells the players of a file that is not read, as its name or its place is a little wrong."""

from __future__ import annotations

from readers.misnamed import MISSIONS, near_misses
from ui.font import plain
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def tell_near_misses(device: Device, path: str) -> Flow:
    """Name any file on the drive that looks meant to be the one at this path."""
    drive, _, folder = device.board.mission_folder.replace("\\", "/").rpartition("/")
    wanted = path.replace("\\", "/").rpartition("/")[2]
    # A board's drive is the current folder. The simulator's is the one that has its missions.
    notes = near_misses(drive if drive and folder == MISSIONS else ".", wanted)
    if notes:
        from readers.text import encodable

        yield from message(device.canvas, "Not read", plain(encodable(" ".join(notes))))
