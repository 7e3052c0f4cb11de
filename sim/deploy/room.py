"""How much of a FAT drive's free space a deploy takes, at its fullest moment."""

import os
import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from sim.errors import BadInput

_SPARE_CLUSTERS = 8  # macOS may put 4 KB beside the file that is being written
_ENTRY, _LETTERS_IN_AN_ENTRY = 32, 13  # in a folder's list of names


class Room:
    """Rehearses a deploy's steps, so that `check` can refuse it before anything is written."""

    def __init__(self, drive: Path) -> None:
        self._drive, self._cluster = drive, _cluster_of(drive)
        self._sizes: dict[Path, int] = {}  # of the files that the steps so far have changed
        self._taken = 0
        self._peaks: list[int] = []  # of `_taken`, while each file is written

    def growth(self, path: Path, size: int) -> int:
        old = self._sizes.get(path, path.stat().st_size if path.is_file() else 0)
        return self._rounded(size) - self._rounded(old)

    def set_aside(self, path: Path) -> None:
        self._sizes[path] = 0

    def remove(self, path: Path) -> None:
        self._taken += self.growth(path, 0)
        self._sizes[path] = 0

    def write(self, path: Path, size: int) -> None:
        self._taken += self.growth(path, size)
        self._sizes[path] = size
        self._peaks.append(self._taken)

    def replace(self, path: Path, size: int) -> None:
        """Count a write through a draft, which for a moment lies beside the old file."""
        self._peaks.append(self._taken + self._rounded(size))
        self.write(path, size)

    def check(self) -> None:
        written = (path for path, size in self._sizes.items() if size)
        needed = max(self._peaks) + self._for_names(written) + _SPARE_CLUSTERS * self._cluster
        free = shutil.disk_usage(self._drive).free
        if needed > free:
            raise BadInput(
                f"{self._drive}: no room: Tallyho needs {-(-needed // 1024)} KB free, and there is "
                f"{free // 1024}; move some of your own files off it. Nothing was written"
            )

    def _for_names(self, paths: Iterable[Path]) -> int:
        """Return how much the directories grow, if every new name is stored as a long one."""
        new = {part for path in paths for part in (path, *path.parents) if not part.exists()}
        entries: Counter[Path] = Counter()
        for path in new:
            entries[path.parent] += 2 + (len(path.name) - 1) // _LETTERS_IN_AN_ENTRY
        dots = {folder: 2 * (folder in new) for folder in entries}
        return sum(self._rounded(_ENTRY * (entries[folder] + dots[folder])) for folder in entries)

    def _rounded(self, size: int) -> int:
        return -(-size // self._cluster) * self._cluster


def _cluster_of(drive: Path) -> int:
    if hasattr(os, "statvfs"):
        return os.statvfs(drive).f_frsize
    # Windows does not say, so these are the sizes that CircuitPython formats with.
    total = shutil.disk_usage(drive).total
    return 512 if total < 2 << 20 else 1024 if total < 8 << 20 else 2048
