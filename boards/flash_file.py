"""Files in place of the flash sector and of the drive, for a Raspberry Pi and the simulator."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

SECTOR = 4096
SPARE_FILE = "saves.bin"
_SLOTS_FOR_AN_ERASE = 3  # at most


class Disk:
    """Writes files in order. A write that fails waits in memory, and is tried with the next."""

    def __init__(self) -> None:
        self.failure = ""  # why writes are waiting
        self.told = ""  # the `failure` that the players last read
        self._waiting: list[tuple[Path, bytes]] = []

    def read(self, path: Path) -> bytes:
        return dict(self._waiting).get(path) or (path.read_bytes() if path.exists() else b"")

    def write(self, path: Path, content: bytes) -> None:
        if self._waiting and self._waiting[-1][0] == path:
            self._waiting.pop()
        self._waiting.append((path, content))
        self.catch_up()

    def catch_up(self) -> None:
        """Write the waiting files in order, which keeps an erase safe from a power cut."""
        try:
            while self._waiting:
                _replace(*self._waiting[0])
                del self._waiting[0]
            self.failure = ""
        except OSError as error:
            self.failure = error.strerror or str(error)


class FlashFile:
    """A sector that is sliced like microcontroller.nvm. A write replaces its file whole."""

    def __init__(self, path: Path | None) -> None:
        """Read the file. With no path, keep the sector in memory alone."""
        self._path, self.disk = path, Disk()
        saved = self.disk.read(path) if path else b""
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
            self.disk.write(self._path, bytes(self._content))


class GrowingSpare:
    """A saves.bin that always has blank slots beyond its end, so that no copy is ever dropped."""

    def __init__(self, path: Path | None, disk: Disk) -> None:
        """Use this file, which need not exist yet. With no path, keep it in memory alone."""
        self._path, self._disk, self._in_memory = path, disk, b""

    @property
    def content(self) -> bytes:
        return self._disk.read(self._path) if self._path else self._in_memory

    def open(self) -> BinaryIO:
        return io.BytesIO(self.content)

    def sectors(self) -> list[int]:
        return list(range(0, len(self.content) + _SLOTS_FOR_AN_ERASE * SECTOR, SECTOR))

    def write(self, at: int, blocks: Iterable[bytes]) -> None:
        old = self.content
        new = old[:at].ljust(at, b"\xff") + b"".join(blocks) + old[at + SECTOR :]
        if self._path:
            self._disk.write(self._path, new)
        else:
            self._in_memory = new


def _replace(path: Path, content: bytes) -> None:
    """Write through a draft, so that a power cut leaves the old file or the new."""
    draft = path.with_suffix(".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":  # the new name must reach the disk too
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
