"""Runs on a board with a small drive, as `packed`: it mounts the file that pack.py made.

The volume covers the folder that holds it, so the computer and the owner see only that one file.
"""

from __future__ import annotations

import storage

FOLDER = "/lib/packed"


class Disk:
    """A read-only block device whose clusters begin only 16 bytes apart in a file."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115 - it is read until the interpreter ends

    def readblocks(self, sector: int, into: bytearray) -> None:
        if 0 < sector < 4096:  # before the root: all of the FAT is one sector of end marks
            sector = 1
        self._file.seek(sector // 64 * 16 + sector % 64 * 512)
        self._file.readinto(into)

    def ioctl(self, *_: int) -> None:
        """Answer nothing, which stands for sectors of 512 bytes and no fault."""


_disk = Disk(__file__.rpartition("/")[0] + "/modules.bin")
storage.mount(storage.VfsFat(_disk), FOLDER, readonly=True)  # type: ignore[arg-type]
