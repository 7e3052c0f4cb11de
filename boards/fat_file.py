"""Writing whole flash sectors of a file on CIRCUITPY, even while a computer has the drive.

An ordinary write also erases the sector that holds the drive's directory, where a power cut loses
every file. So the file is opened for reading, and FatFs's record of it is changed in memory.

That record, `FIL`, is no public interface, and only this module knows it. It is the same in
CircuitPython 9 and 10. It is checked at each use, and at any mismatch nothing is written.
"""

from __future__ import annotations

from struct import pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

_BLOCK, _SECTOR = 512, 4096
_RAM, _MOST_RAM = 0x20000000, 0x82000
# FIL's fields, in bytes from the start of Python's file object.
_SIZE, _FLAGS, _POSITION, _DRIVE_BLOCK, _DIRECTORY_BLOCK, _CLUSTER_MAP = 24, 56, 64, 76, 80, 88
_OBJECT_BYTES = 96
_READ, _WRITE = 1, 2  # flags


def sectors(path: str) -> list[int]:
    """Return each place in the file where 4 KB are one flash sector. Raise OSError if unsure."""
    found = []
    with open(path, "rb") as file:
        record, at = _Record(file), 0
        while at + _SECTOR <= record.size:
            if record.is_sector(at):
                found.append(at)
                at += _SECTOR
            else:
                at += _BLOCK
    return found


def write(path: str, at: int, blocks: Iterable[bytes]) -> None:
    """Erase one of the file's `sectors`, and fill it with these eight blocks."""
    with open(path, "rb") as file:
        record = _Record(file)
        if not record.is_sector(at):
            raise OSError("the file has moved")
        # Closing will date the file in block 0, and CircuitPython discards writes to that.
        record[_DIRECTORY_BLOCK] = 0
        record[_FLAGS] = _READ | _WRITE
        file.seek(at)
        for block in blocks:
            file.write(block)


class _Record:
    """FatFs's record of an open file, as 32-bit fields."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._start, self.size = file, id(file) - _RAM, file.seek(0, 2)
        if not 0 < self._start < _MOST_RAM:
            raise OSError("the heap is not where an RP2's is")
        try:
            from memorymap import AddressRange

            self._ram = AddressRange(start=_RAM, length=self._start + _OBJECT_BYTES)
        except (ImportError, ValueError):
            raise OSError("this board's memory cannot be read")
        file.seek(_BLOCK + 1)
        seen = self[_SIZE], self[_FLAGS], self[_POSITION]
        if seen != (self.size, _READ, _BLOCK + 1) or not self[_CLUSTER_MAP]:
            raise OSError("FatFs is not laid out as expected")

    def __getitem__(self, field: int) -> int:
        at = self._start + field
        return unpack("<I", self._ram[at : at + 4])[0]

    def __setitem__(self, field: int, value: int) -> None:
        at = self._start + field
        self._ram[at : at + 4] = pack("<I", value)

    def is_sector(self, at: int) -> bool:
        """Return whether the 4 KB from this place in the file are exactly one flash sector."""
        first = self._address_of(at)
        return first % _SECTOR == 0 and all(
            self._address_of(at + step) == first + step for step in range(_BLOCK, _SECTOR, _BLOCK)
        )

    def _address_of(self, at: int) -> int:
        self._file.seek(at + 1)  # FatFs looks a block up only for a place inside it
        return (self[_DRIVE_BLOCK] - 1) * _BLOCK  # its block 0 is a made-up partition table
