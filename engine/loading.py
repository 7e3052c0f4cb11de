"""Importing by name, so that a game costs nothing until it is played.

This is not in engine/__init__.py, whose globals point to every module of the engine. A board's
collector would reach them all from each caller, overflow its small stack, and take twice as long.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> Any:
    """Import a module by its dotted name, and return it."""
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]
