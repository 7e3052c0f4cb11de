"""Flows named by strings, as release 1.0 offered them. Our own code uses shell/heap.py."""

from __future__ import annotations

import gc
import sys

from engine import load
from shell import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.keys import Flow

loaded = heap.loaded


def visit(module: str, flow: str, *arguments: object) -> Flow[object]:
    """Run a module's flow, then unload everything that was imported for it."""
    with heap.Loan():
        return (yield from getattr(load(module), flow)(*arguments))


def call(module: str, function: str, *arguments: object) -> object:
    """The same for a plain function."""
    with heap.Loan():
        return getattr(load(module), function)(*arguments)


def unload_all_but(resident: list[str], scrub: bool = False) -> None:
    """`scrub` empties them too, as a stale pointer on the stack can keep a whole module alive."""
    before = dict(sys.modules)
    heap.unload_all_but(resident)
    for name, module in before.items():
        if scrub and name not in sys.modules:
            module.__dict__.clear()
    gc.collect()
