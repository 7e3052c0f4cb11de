"""Keeps the last few builds in the user's cache folder, as one takes several seconds."""

import gc
import hashlib
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

Files = dict[str, bytes]
_MOST_KEPT = 24


def cached(inputs: object, build: Callable[[], Files]) -> Files:
    """Return what `build` gives. `inputs` must hold all that it depends on, bar this package."""
    passes = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    key = hashlib.sha256(repr((inputs, passes, sys.version)).encode()).hexdigest()
    path = user_cache_path("tallyho") / "builds" / f"{key}.zip"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        turn = FileLock(path.with_suffix(".lock")).acquire()  # another may be making this one
    except OSError:
        return build()
    with turn:
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
        files = _without_collections(build)
        with suppress(OSError):
            _write(path, files)
        return files


def _without_collections(build: Callable[[], Files]) -> Files:
    """Build with the collector off: it would go over millions of live nodes, again and again."""
    gc.disable()
    try:
        return build()
    finally:
        gc.enable()


def _write(path: Path, files: Files) -> None:
    part = path.with_suffix(".part")
    with zipfile.ZipFile(part, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    part.replace(path)
    oldest_first = sorted(path.parent.glob("*.zip"), key=lambda build: build.stat().st_mtime)
    for stale in oldest_first[:-_MOST_KEPT]:
        stale.unlink()
        stale.with_suffix(".lock").unlink(missing_ok=True)
