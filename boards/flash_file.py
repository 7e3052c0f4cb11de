"""A file in place of the flash sector, for a Raspberry Pi and the simulator."""

from __future__ import annotations

import os
from pathlib import Path

SECTOR = 4096


class FlashFile:
    """Sliced like microcontroller.nvm. A write replaces the file whole, or not at all."""

    def __init__(self, path: Path | None) -> None:
        """Read the file. With no path, keep the sector in memory alone."""
        self._path = path
        saved = path.read_bytes() if path and path.exists() else b""
        self._content = bytearray(saved[:SECTOR].ljust(SECTOR, b"\xff"))

    def __len__(self) -> int:
        return SECTOR

    def __getitem__(self, span: slice) -> bytearray:
        return self._content[span]

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        if len(self._content[span]) != len(data):
            raise ValueError("the data must be as long as the slice")
        self._content[span] = data
        if self._path:
            draft = self._path.with_suffix(".new")
            with draft.open("wb") as file:
                file.write(self._content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
            if os.name == "posix":  # the new name must reach the disk too
                folder = os.open(self._path.parent, os.O_RDONLY)
                os.fsync(folder)
                os.close(folder)
