"""Code that is loaded for one flow and unloaded after it: the heap cannot hold it all."""

from __future__ import annotations

import gc
import sys

from engine import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.keys import Flow

_OURS = ("boards", "engine", "games", "menus", "readers", "saves", "shell", "tools", "ui")
_LABEL = "adafruit_display_text"


def loaded() -> list[str]:
    return list(sys.modules)


def visit(module: str, flow: str, *arguments: Any) -> Flow:
    """Run a module's flow, then unload everything that was imported for it."""
    resident = loaded()
    try:
        return (yield from getattr(load(module), flow)(*arguments))
    finally:
        unload_all_but(resident)


def call(module: str, function: str, *arguments: Any) -> Any:
    """The same for a plain function."""
    resident = loaded()
    try:
        return getattr(load(module), function)(*arguments)
    finally:
        unload_all_but(resident)


def unload_all_but(resident: list[str], scrub: bool = False) -> None:
    """`scrub` empties them too, as a stale pointer on the stack can keep a whole module alive."""
    for name in list(sys.modules):
        if name not in resident and (name.split(".")[0] in _OURS or name.startswith(_LABEL)):
            module = sys.modules.pop(name)
            if scrub:
                module.__dict__.clear()
            # A package holds its modules too.
            package, _, child = name.rpartition(".")
            if package in resident and hasattr(sys.modules[package], child):
                delattr(sys.modules[package], child)
    gc.collect()
