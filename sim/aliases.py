"""Modules keep the import paths that they were released under, such as `sim.machine`."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each module's folder.
MOVED = {
    "drive": "build",
    "firmware": "build",
    "font": "build",
    "inline": "build",
    "shorten": "build",
    "chip": "handheld",
    "drawing": "handheld",
    "flash": "handheld",
    "keyfile": "handheld",
    "machine": "handheld",
    "oled": "handheld",
    "pictures": "handheld",
    "pins": "handheld",
    "player": "handheld",
    "shell_art": "handheld",
    "transcript": "handheld",
    "window": "handheld",
    "arena": "study",
    "fuzz": "study",
}


class Aliases(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.rpartition(".")
        return ModuleSpec(name, self) if package == __package__ and module in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        """Both names give the one module, so a change through either shows in the other."""
        name = module.__name__.rpartition(".")[2]
        sys.modules[module.__name__] = importlib.import_module(f"sim.{MOVED[name]}.{name}")
