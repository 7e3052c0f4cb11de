"""The RP2040's flash sector as CircuitPython drives it, with a power switch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from boards.flash_file import SECTOR, FlashFile
from sim.errors import BadInput

DEFAULT_STATE = Path(platformdirs.user_data_dir("tallyho", appauthor=False))
FILE_NAME = "flash.bin"


class PowerCut(BaseException):
    """Not an Exception: no firmware can catch it."""


class Flash(FlashFile):
    """A write over blank bytes programs only them. Any other erases and rewrites the sector."""

    def __init__(self, path: Path | None = None, image: bytes = b"") -> None:
        super().__init__(path)
        if image:
            self._content[:] = image
        self.erases = 0
        self.bytes_programmed = 0
        self.power_fails_after: int | None = None  # this many more bytes

    @property
    def image(self) -> bytes:
        return bytes(self._content)

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        start, stop, _ = span.indices(SECTOR)
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        if self._content[span].strip(b"\xff"):
            self.erases += 1
            start, data = 0, bytes(self._content[:start] + data + self._content[stop:])
        lasts = len(data) if self.power_fails_after is None else self.power_fails_after
        super().__setitem__(slice(start, start + len(data)), data[:lasts].ljust(len(data), b"\xff"))
        self.bytes_programmed += min(lasts, len(data))
        if self.power_fails_after is not None:
            self.power_fails_after -= len(data)
            if self.power_fails_after < 0:
                self.power_fails_after = None
                raise PowerCut


@contextmanager
def flash_in(folder: Path) -> Iterator[Flash]:
    """The flash saved in a state folder, for one simulator at a time."""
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
