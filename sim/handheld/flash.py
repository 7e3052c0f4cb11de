"""The store and its spare file in an RP2040's flash, with a power switch."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock, Timeout

from boards.flash_file import SECTOR, SPARE_FILE, FlashFile, GrowingSpare
from sim.errors import BadInput

DEFAULT_STATE = Path(platformdirs.user_data_dir("tallyho", appauthor=False))
FILE_NAME = "flash.bin"
PAGE = 256


class PowerCut(BaseException):
    """The power fails. It is not an Exception, so that no firmware can catch it."""


class Operation(NamedTuple):
    """One step of a flash chip: a sector's erase, or the programming of up to a page."""

    address: int
    data: bytes | None  # None for an erase


class Flash(FlashFile):
    """A write over blank bytes programs only them. Any other erases and rewrites the sector."""

    def __init__(self, path: Path | None = None, image: bytes = b"") -> None:
        super().__init__(path)
        if image:
            self._content[:] = image
        self.spare = _Spare(path and path.with_name(SPARE_FILE), self)
        self.erases = 0  # of the store
        self.cut_erases = 0  # of the store or of a slot
        self.bytes_programmed = 0
        self.power_fails_after: int | None = None  # this many more bytes
        self.power_fails_in_erase: int | None = None  # after this many more, leaving garbage
        # A list here is told of each step. The store is at address 0, and the spare file follows.
        self.operations: list[Operation] | None = None

    @property
    def image(self) -> bytes:
        return bytes(self._content)

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        start, stop, _ = span.indices(SECTOR)
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        if erases := bool(self._content[span].strip(b"\xff")):
            self.erases += 1
            start, data = 0, bytes(self._content[:start] + data + self._content[stop:])
        left, is_cut = self.outcome(start, bytes(data), erases)
        super().__setitem__(slice(start, start + len(data)), left)
        if is_cut:
            raise PowerCut

    def outcome(self, address: int, data: bytes, erases: bool) -> tuple[bytes, bool]:
        """Return what a write leaves in the flash, and whether the power fails during it."""
        if self.operations is not None:
            self.operations += [Operation(address, None)] * erases
            for at in range(0, len(data), PAGE):
                self.operations.append(Operation(address + at, data[at : at + PAGE]))
        left, is_cut = data, False
        if erases and self.power_fails_in_erase == 0:
            left, is_cut = random.Random(self.bytes_programmed).randbytes(len(data)), True
        elif self.power_fails_after is not None:
            left, is_cut = data[: self.power_fails_after], self.power_fails_after < len(data)
            self.power_fails_after -= len(data)
        if erases and self.power_fails_in_erase:
            self.power_fails_in_erase -= 1
        if is_cut:
            self.cut_erases += erases
            self.power_fails_after = self.power_fails_in_erase = None
        self.bytes_programmed += len(left)
        return left.ljust(len(data), b"\xff"), is_cut


class _Spare(GrowingSpare):
    """A saves.bin on the same chip as the store: each write erases a sector, and can be cut."""

    def __init__(self, path: Path | None, flash: Flash) -> None:
        super().__init__(path, flash.disk)
        self._flash = flash

    def write(self, at: int, blocks: Iterable[bytes]) -> None:
        left, is_cut = self._flash.outcome(SECTOR + at, b"".join(blocks), erases=True)
        super().write(at, [left])
        if is_cut:
            raise PowerCut


@contextmanager
def flash_in(folder: Path) -> Iterator[Flash]:
    """Open the flash that is saved in a state folder, and lock out other simulators."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: the state must be a folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "flash.lock", timeout=0):
            yield Flash(folder / FILE_NAME)
    except Timeout:
        raise BadInput(
            f"{folder}: another simulator is using this state; close it, or give --state"
        ) from None
