"""What the browser's two MicroPythons have on their drives: the handheld's, and the desk's."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sim.compile.firmware import module_name
from sim.compile.stripping import strip
from sim.entry import ROOT
from sim.web.lowering import lowered

Files = dict[str, bytes]

LICENCES = "lib/licenses/"
_BOARD, _STANDINS = Path(__file__).parent / "board", Path(__file__).parent / "desk" / "standins"
# Only real hardware or a real network can use these.
_UNUSED = (LICENCES, "boards/net/", "boards/display/", "lib/adafruit_displayio_", "lib/phones/page")
_LOADED_BY_NAME = re.compile(r"engine\.\w+\.(rules|settings|notation|advanced)|games\.\w+")
_REPLACED = {
    "boards.flash_file": _BOARD / "state_files.py",
    "sim.entry": _STANDINS / "entry.py",
    "sim.handheld.flash": _BOARD / "state_files.py",
    "sim.inputs.decoding": _STANDINS / "decoding.py",
}


def handheld_drive(firmware: Files) -> Files:
    """Return the files that ship to a board, and beside them what makes the browser one."""
    used = {path: content for path, content in firmware.items() if not path.startswith(_UNUSED)}
    return used | _in_lib(_BOARD)


def desk_drive() -> Files:
    """Return the desk, with the firmware that it needs as source: the build shortens names."""
    sources = lowered("sim.web.desk.jobs", "do", _REPLACED)
    sources |= {module: strip(path.read_text("utf-8")) for module, path in _REPLACED.items()}
    files = {name.replace(".", "/") + ".py": text.encode() for name, text in sources.items()}
    return _firmware_for(sources.values()) | files | _in_lib(_BOARD) | _in_lib(_STANDINS)


def _firmware_for(sources: Iterable[str]) -> Files:
    """Return the modules that these import, at any remove, and those that are loaded by name."""
    found = [path for top in ("boards", "engine", "lib") for path in (ROOT / top).rglob("*.py")]
    paths = {module_name(at): at for at in (path.relative_to(ROOT).as_posix() for path in found)}
    waiting = [name for source in sources for name in _imports(source)]
    waiting += filter(_LOADED_BY_NAME.fullmatch, paths)
    files: Files = {}
    while waiting:
        name = waiting.pop()
        if (path := paths.pop(name, None)) and name not in _REPLACED:
            source = strip((ROOT / path).read_text("utf-8"))
            files[path] = source.encode()
            waiting += [name.rpartition(".")[0], *_imports(source)]
    return dict(sorted(files.items()))


def _imports(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}", *(f"{node.module}.{it.name}" for it in node.names))


def _in_lib(folder: Path) -> Files:
    paths = sorted(folder.glob("[a-z]*.py"))
    return {f"lib/{path.name}": strip(path.read_text("utf-8")).encode() for path in paths}
