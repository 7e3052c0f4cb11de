"""The store and its past as two files, laid out as in the simulator's state folder."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

SECTOR = 4096
FILE_NAME, SPARE_FILE = "flash.bin", "saves.bin"
_BLANK = b"\xff" * SECTOR
_SLOTS_FOR_AN_ERASE = 3  # at most

written: set[str] = set()  # the files that the page has yet to store


class Flash:
    """A sector that is sliced like microcontroller.nvm."""

    def __init__(self, path: object = None, image: bytes = b"") -> None:
        """Read the file at this path. With no path, keep the image in memory alone."""
        self._path = str(path) if path else ""
        if path:
            with open(self._path, "rb") as file:
                image = file.read()
        self._content = bytearray(image or _BLANK)
        self.spare = _Spare() if path else _TrialSpare()

    @property
    def image(self) -> bytes:
        return bytes(self._content)

    def __len__(self) -> int:
        return SECTOR

    def __getitem__(self, span: slice) -> bytearray:
        return self._content[span]

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        self._content[span] = data
        if self._path:
            with open(self._path, "wb") as file:
                file.write(self._content)
            written.add(FILE_NAME)


class _Spare:
    """A saves.bin that always has blank slots beyond its end, so that no copy is ever dropped."""

    def open(self) -> BinaryIO:
        return open(SPARE_FILE, "rb")

    def sectors(self) -> list[int]:
        with self.open() as file:
            return list(range(0, file.seek(0, 2) + _SLOTS_FOR_AN_ERASE * SECTOR, SECTOR))

    def write(self, at: int, blocks: Iterable[bytes]) -> None:
        with open(SPARE_FILE, "r+b") as file:
            while file.seek(0, 2) < at:
                file.write(_BLANK)
            file.seek(at)
            file.write(b"".join(list(blocks)))
        written.add(SPARE_FILE)


class _TrialSpare(_Spare):
    """The past of a sector that is only being tried out, which must leave no trace."""

    def __init__(self) -> None:
        self._slots: dict[int, bytes] = {}

    def open(self) -> BinaryIO:
        from io import BytesIO

        return BytesIO(b"".join([self._slots.get(at, _BLANK) for at in self.sectors()]))

    def sectors(self) -> list[int]:
        return list(range(0, _SLOTS_FOR_AN_ERASE * SECTOR, SECTOR))

    def write(self, at: int, blocks: Iterable[bytes]) -> None:
        self._slots[at] = b"".join(list(blocks))
