"""Makes the browser's MicroPython enough like CircuitPython. Import this before the firmware."""

from __future__ import annotations

import builtins
import os
import sys

import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NO_SUCH_FILE, _EMSCRIPTENS_NO_SUCH_FILE = 2, 44


class _Absent:
    """Hardware that the drivers import, and that the browser's board never asks them to use."""

    board_id = "browser"


def _with_usual_errors(function: Any) -> Any:
    def call(path: object, *arguments: Any, **named: Any) -> Any:
        try:
            return function(str(path), *arguments, **named)
        except OSError as error:
            if error.errno != _EMSCRIPTENS_NO_SUCH_FILE:
                raise
        raise OSError(_NO_SUCH_FILE)

    return call


def _getenv(name: str, default: str | None = None) -> str | None:
    return host.setting(name) or default


def _urandom(count: int) -> bytes:
    return bytes([host.randomByte() for _ in range(count)])


for _name in ("board", "digitalio", "microcontroller", "pwmio", "supervisor"):
    sys.modules[_name] = _Absent  # type: ignore[assignment]
builtins.open, os.stat = _with_usual_errors(open), _with_usual_errors(os.stat)
os.getenv, os.urandom = _getenv, _urandom  # type: ignore[assignment]
