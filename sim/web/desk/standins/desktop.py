"""Makes the browser's MicroPython enough like a desktop's Python. Import this before the desk."""

from __future__ import annotations

import os

import as_a_board  # noqa: F401


def _fstat(descriptor: int) -> os.stat_result:
    """Return the root's status for any file: only the size is read, and the decoder ignores it."""
    return os.stat("/")


os.fstat = _fstat  # type: ignore[assignment]
