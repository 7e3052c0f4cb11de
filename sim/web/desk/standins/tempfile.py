"""A temporary file that stays in memory."""

from __future__ import annotations

from io import StringIO


def SpooledTemporaryFile(*_: object, **__: object) -> StringIO:  # noqa: N802
    return StringIO()
