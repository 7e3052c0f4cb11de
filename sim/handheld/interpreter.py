"""One start of a board's Python. It has its own modules, which it can unload as a board does."""

import builtins
import functools
import io
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from sim.compile.page import ON_DRIVE, packed_page
from sim.entry import ROOT

_FOLDERS = (ROOT, ROOT / "lib")
_PACKAGES = {"boards", "engine", *(path.name for path in (ROOT / "lib").iterdir())}


class Interpreter:
    """Runs the firmware with its own `sys.modules`, apart from the desktop's."""

    def __init__(self, stand_ins: Mapping[str, Any]) -> None:
        """Start afresh. `stand_ins` replace any of the firmware's modules that they name."""
        self.modules = {name: stand_ins[name] for name in stand_ins if _is_firmware(name)}
        self._sys = _Sys(self.modules)
        self._builtins = vars(builtins) | {"__import__": self._import, "open": _open}

    def run_code_py(self) -> None:
        code = _compiled(ROOT / "code.py")
        exec(code, {"__name__": "__main__", "__builtins__": self._builtins})

    def load(self, name: str) -> Any:
        """Import one of the firmware's modules."""
        if name not in self.modules:
            package, _, child = name.rpartition(".")
            parent = self.load(package) if package else None
            if not (path := _source_of(name)):
                raise ModuleNotFoundError(f"no module named {name!r}", name=name)
            module = self.modules[name] = ModuleType(name)
            vars(module).update(__file__=str(path), __builtins__=self._builtins)
            if path.name == "__init__.py":
                module.__path__ = [str(path.parent)]
            try:
                exec(_compiled(path), vars(module))
            except BaseException:
                del self.modules[name]
                raise
            if parent:
                setattr(parent, child, module)
        return self.modules[name]

    def _import(
        self,
        name: str,
        own_globals: Mapping[str, Any] | None = None,
        own_locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if name == "sys":
            return self._sys
        if not _is_firmware(name):
            return builtins.__import__(name, own_globals, own_locals, fromlist or (), level)
        module = self.load(name)
        for child in fromlist or ():
            if not hasattr(module, child) and _source_of(f"{name}.{child}"):
                setattr(module, child, self.load(f"{name}.{child}"))
        return module if fromlist else self.load(name.partition(".")[0])


class _Sys:
    """The desktop's `sys`, but for its modules and its path."""

    def __init__(self, modules: dict[str, Any]) -> None:
        self.modules, self.path = modules, list(map(str, _FOLDERS))

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)


def _open(path: Any, *args: Any, **options: Any) -> Any:
    """Open a file of the drive. The page is the only one that a checkout lacks, as it is built."""
    if path == str(ROOT / ON_DRIVE):
        return io.BytesIO(packed_page())
    return open(path, *args, **options)


def _is_firmware(module: str) -> bool:
    return module.partition(".")[0] in _PACKAGES


@functools.cache
def _source_of(module: str) -> Path | None:
    stems = [folder.joinpath(*module.split(".")) for folder in _FOLDERS]
    paths = [path for stem in stems for path in (stem / "__init__.py", stem.with_suffix(".py"))]
    return next(filter(Path.is_file, paths), None)


@functools.cache
def _compiled(path: Path) -> CodeType:
    code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
    assert code
    return code
