"""Regular expressions by the browser's own, as MicroPython's lack counts and flags."""

from __future__ import annotations

import json

import host

I = "i"  # noqa: E741


class compile:  # noqa: N801
    def __init__(self, pattern: str, flags: str = "") -> None:
        self._pattern, self._flags = pattern, flags

    def match(self, text: str) -> list[str] | None:
        """Return the groups, starting with the whole."""
        return json.loads(host.groups(f"^(?:{self._pattern})", self._flags, text))


def fullmatch(pattern: str, text: str) -> list[str] | None:
    return compile(f"(?:{pattern})$").match(text)
