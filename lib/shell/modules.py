"""Flows named by strings, as release 1.0 offered them. Our own code uses shell/heap.py."""

from __future__ import annotations

from engine import load
from shell.heap import loaded, unload_all_but

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.keys import Flow

__all__ = ["call", "loaded", "unload_all_but", "visit"]


def visit(module: str, flow: str, *arguments: object) -> Flow[object]:
    """Run a module's flow, then unload everything that was imported for it."""
    resident = loaded()
    try:
        return (yield from getattr(load(module), flow)(*arguments))
    finally:
        unload_all_but(resident)


def call(module: str, function: str, *arguments: object) -> object:
    """The same for a plain function."""
    resident = loaded()
    try:
        return getattr(load(module), function)(*arguments)
    finally:
        unload_all_but(resident)
