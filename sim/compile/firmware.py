"""The files that go on a board: our sources and Adafruit's, stripped of what only costs heap."""

import ast
import functools
from importlib import metadata
from pathlib import Path

from sim.compile.cache import cached
from sim.compile.compiler import CIRCUITPYTHON, compile_module
from sim.compile.inline import inline_constants
from sim.compile.link import link
from sim.compile.marks import Marks, read_marks
from sim.compile.names import shorten_names
from sim.compile.overlays import calls_by_method, move_refusals, move_to_overlays
from sim.compile.page import ON_DRIVE, packed_page
from sim.compile.relocate import relocate
from sim.compile.stripping import parse, strip, unparse, unparse_on_own_lines
from sim.compile.wiring import is_for_makers, without_types
from sim.entry import ROOT

# What the device imports from each of Adafruit's packages.
LIBRARIES = {
    "adafruit-circuitpython-display-text": (
        "adafruit_display_text/__init__.py",
        "adafruit_display_text/label.py",
    ),
    "adafruit-circuitpython-displayio-ssd1306": ("adafruit_displayio_ssd1306.py",),
    "adafruit-circuitpython-miniqr": ("adafruit_miniqr.py",),
    "adafruit-circuitpython-displayio-sh1106": ("adafruit_displayio_sh1106.py",),
}
BUILDING = "Building the firmware. The first time, this can take half a minute."


def shipped_files(
    magic: bytes | None = CIRCUITPYTHON,
    shrink: bool = True,
    compiler: str | None = None,
    linked: bool = True,
) -> dict[str, bytes]:
    """All that `deploy` puts on a drive, by path.

    `magic` is the first byte of each .mpy, which says what may load it; with None, all is source.
    Only compiled and shrunk files are `linked`.
    """
    linked = bool(magic and shrink and linked)
    files = library_files() | own_files(shrink, linked)
    for path, source in list(files.items()):
        if magic and path.endswith(".py") and not is_for_makers(path, source):
            del files[path]
            if path.endswith("/__init__.py") and not source.strip():
                continue  # a board imports the folder without it, and sooner
            # The name is for tracebacks. A board holds the module's name anyway, but not its path.
            name = module_name(path) if shrink else path
            compiled = compile_module(name, source, magic, not shrink, compiler)
            files[path.removesuffix("py") + "mpy"] = compiled
    return files


def own_files(shrink: bool = True, linked: bool = False) -> dict[str, bytes]:
    """Our files as source, by their path on the drive. `linked` ones are only fit to compile."""
    paths = [ROOT / "code.py"]
    for folder in ("engine", "lib", "boards"):
        found = (ROOT / folder).rglob("*")
        paths += sorted(path for path in found if path.suffix in (".py", ".txt", ".csv", ".bin"))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    sources = tuple((path, files.pop(path)) for path in list(files) if path.endswith(".py"))
    inputs = sources, shrink, linked, library_files()
    files |= cached(inputs, lambda: _build(dict(sources), shrink, linked))
    files[ON_DRIVE] = packed_page()
    files["lib/licenses/tallyho.txt"] = (ROOT / "LICENSE").read_bytes()
    return files


def _build(sources: dict[str, bytes], shrink: bool, linked: bool) -> dict[str, bytes]:
    """Run the passes over our Python files. Those that makers edit only lose their types."""
    editable = {path: source for path, source in sources.items() if is_for_makers(path, source)}
    texts = {module_name(path): source.decode() for path, source in sources.items()}
    trees = {name: parse(text) for name, text in texts.items()}
    marks = read_marks(texts, trees)
    clients = [trees.pop(module_name(path)) for path in editable]
    calls = calls_by_method(trees) if linked else {}
    if shrink:
        _shrink(trees, clients, marks)
    if linked:
        move_refusals(trees, marks.refusing)
        move_to_overlays(trees, marks.overlay_of, calls)
    built = {name: (unparse if shrink else unparse_on_own_lines)(trees[name]) for name in trees}
    if linked:
        exports = {name: _all_of(text) for name, text in texts.items() if name in trees}
        built = link(built, marks.unit_of, exports, marks.is_public, clients)
        overlays = marks.overlay_of.values()
        built = relocate(built, lambda name: _may_move(name, name in texts, marks), overlays)
    paths = {name: _path_of(name) for name in built} | {module_name(at): at for at in sources}
    files = {paths[name]: text.encode() for name, text in built.items()}
    files |= _shortened_text_library() if shrink else {}
    return files | {path: without_types(source) for path, source in editable.items()}


def _shrink(trees: dict[str, ast.Module], clients: list[ast.Module], marks: Marks) -> None:
    # Makers build on the drivers, so those keep their parameters and public constants.
    drivers = {name: tree for name, tree in trees.items() if name.startswith("boards.")}
    inline_constants(trees, clients, public=drivers)
    libraries = [ast.parse(text) for path, text in library_files().items() if path.endswith(".py")]
    inner = [tree for name, tree in trees.items() if not marks.is_public(name)]
    shorten_names(list(trees.values()), clients + libraries, inner, list(drivers.values()))


def _shortened_text_library() -> dict[str, bytes]:
    """Shorten the private names of Adafruit's labels, which outlast the home screen's heading."""
    paths = [f"lib/{path}" for path in LIBRARIES["adafruit-circuitpython-display-text"]]
    trees = [ast.parse(library_files()[path]) for path in paths]
    shorten_names(trees, drivers=trees)
    return {path: unparse(tree).encode() for path, tree in zip(paths, trees, strict=True)}


def _may_move(module: str, is_written: bool, marks: Marks) -> bool:
    """Return whether a module is inner, or made by the build, and loads in a small heap."""
    is_public = is_written and marks.is_public(module)
    return not (is_public or module.startswith(("boards.", "phones.")))


def _all_of(source: str) -> list[str]:
    for line in ast.parse(source).body:
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == "__all__":
            return ast.literal_eval(line.value)
    return []


def module_name(path: str) -> str:
    stem = path.removeprefix("lib/").rpartition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def _path_of(module: str) -> str:
    folder = "" if module.startswith(("boards.", "engine.")) else "lib/"
    return folder + module.replace(".", "/") + ".py"


def library_files() -> dict[str, bytes]:
    """Adafruit's libraries and their licences, from the installed packages."""
    return dict(_library_files())


@functools.cache
def _library_files() -> dict[str, bytes]:
    files = {}
    for name, modules in LIBRARIES.items():
        package = metadata.distribution(name)
        for module in modules:
            source = Path(str(package.locate_file(module))).read_text(encoding="utf-8")
            files[f"lib/{module}"] = strip(source).encode()
        licence = next(file for file in package.files or () if file.name == "LICENSE")
        files[f"lib/licenses/{name}.txt"] = licence.read_binary()
    return files


def copy_sources(folder: Path, shrink: bool = True) -> None:
    """Write our stripped files into a folder, to run them on another Python."""
    for name, content in own_files(shrink).items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
