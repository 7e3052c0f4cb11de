"""The files that go on a board: our sources and Adafruit's, stripped of what only costs heap."""

import ast
import functools
from importlib import metadata
from pathlib import Path

from sim.compile import units
from sim.compile.builtin_names import with_builtins
from sim.compile.cache import kept
from sim.compile.compiler import CIRCUITPYTHON, compile_module
from sim.compile.costs import Costs
from sim.compile.inline import inline_constants
from sim.compile.link import link
from sim.compile.loading import import_by_loader, replace_loader
from sim.compile.loops import write_out_comprehensions
from sim.compile.members import is_private, names_in, short_members
from sim.compile.overlays import move_refusals, move_to_overlays
from sim.compile.private_names import shorten_private_names
from sim.compile.shorten import shorten_locals
from sim.compile.strings import padded, unpadded, with_names
from sim.compile.stripping import parse, strip, unparse, unparse_on_own_lines
from sim.compile.tuples import without_tuples
from sim.compile.wiring import Text, is_for_makers, without_types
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
_HEADING_LIBRARY = "lib/adafruit_display_text/"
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
            # The name is for tracebacks. A board holds the module's name anyway, but not its path.
            name = _module_name(path) if shrink else path
            compiled = compile_module(name, source, magic, not shrink, compiler)
            if linked and name in units.resident() and not compiler:  # another's may differ
                compiled = with_names(compiled, source)
            files[path.removesuffix("py") + "mpy"] = unpadded(compiled)
    return files


def own_files(shrink: bool = True, linked: bool = False) -> dict[str, bytes]:
    """Our files as source, by their path on the drive. `linked` ones are only fit to compile."""
    paths = [ROOT / "code.py"]
    for folder in ("engine", "lib", "boards"):
        found = (ROOT / folder).rglob("*")
        paths += sorted(
            path for path in found if path.suffix in (".py", ".txt", ".csv", ".bin", ".html")
        )
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    sources = tuple(file for file in files.items() if file[0].endswith(".py"))
    files |= kept(
        (sources, shrink, linked, library_files(), units.units(), units.overlays()),
        lambda: _linked(sources) if linked else _built(sources, shrink),
    )
    files["lib/licenses/tallyho.txt"] = (ROOT / "LICENSE").read_bytes()
    return files


def _built(
    sources: tuple[tuple[str, bytes], ...], shrink: bool, members: dict[str, str] | None = None
) -> dict[str, bytes]:
    editable = {path: source for path, source in sources if is_for_makers(path, source)}
    trees = {path: parse(source.decode()) for path, source in sources}
    ours = {_module_name(path): tree for path, tree in trees.items() if path not in editable}
    clients = [trees[path] for path in editable]
    if shrink:
        # Makers build on the drivers, so those keep their parameters and public constants.
        drivers = {name: tree for name, tree in ours.items() if name.startswith("boards.")}
        inline_constants(ours, clients, public=drivers)
        others = [tree for name, tree in ours.items() if name not in drivers]
        shorten_locals(others, [*clients, *drivers.values()])
    costs = Costs(_library_trees() | {_module_name(path): tree for path, tree in trees.items()})
    files = {
        path: _with_costs(without_types(source), _module_name(path), costs)
        for path, source in editable.items()
    }
    for call, cost in [pair for item in ours.items() for pair in costs.of_borrows(*item)]:
        call.args = [ast.Constant(cost)]
    if shrink:
        shorten_private_names(ours.values(), clients, members)
    for path in sorted(trees.keys() - editable.keys()):
        files[path] = (unparse if shrink else unparse_on_own_lines)(trees[path]).encode()
    return files


def _linked(sources: tuple[tuple[str, bytes], ...]) -> dict[str, bytes]:
    """All but the files that makers edit."""
    closed = {_module_name(path): data for path, data in sources if not is_for_makers(path, data)}
    ours = {name: parse(source.decode()) for name, source in closed.items()}
    paths = {_module_name(path): path for path, _ in sources}
    for tree in ours.values():
        write_out_comprehensions(tree)
    replace_loader(ours["engine"])
    move_refusals(ours, units.REFUSING.split())
    clients = [parse(data.decode()) for path, data in sources if is_for_makers(path, data)]
    members = _short_members(ours, clients)
    move_to_overlays(ours, units.overlays(), members)
    for name in ours.keys() - paths.keys():
        folder = "" if name.startswith(("boards.", "engine.")) else "lib/"
        paths[name] = folder + name.replace(".", "/") + ".py"
    overlaid = {
        paths[name]: unparse(ast.fix_missing_locations(ours[name])).encode() for name in ours
    }
    built = _built(tuple(sorted((dict(sources) | overlaid).items())), True, members)
    exports = {name: _all_of(source) for name, source in closed.items()}
    texts = {name: built[paths[name]].decode() for name in ours}
    joined = link(texts, units.units(), exports, units.is_public, clients)
    texts = {
        paths[name]: text if name in units.resident() else padded(text)
        for name, text in import_by_loader(joined, units.STAYING.split()).items()
    }
    texts |= {path: padded(text) for path, text in _shortened_libraries().items()}
    return built | {
        path: without_tuples(with_builtins(text)).encode() for path, text in texts.items()
    }


def _short_members(ours: dict[str, ast.Module], clients: list[ast.Module]) -> dict[str, str]:
    """Only boards/ touches hardware, so whatever it asks of an object keeps its name."""
    drivers = [tree for name, tree in ours.items() if name.startswith("boards.")]
    asked = {name for tree in drivers for name in names_in(tree) if not is_private(name)}
    inner = [tree for name, tree in ours.items() if not units.is_public(name)]
    return short_members(ours.values(), [*clients, *_library_trees().values()], inner, asked)


def _library_trees() -> dict[str, ast.Module]:
    files = library_files()
    return {_module_name(path): ast.parse(files[path]) for path in files if path.endswith(".py")}


def _shortened_libraries() -> dict[str, str]:
    """The heading's library is loaded at every boot. Its public names and arguments stay."""
    files = library_files()
    trees = {path: ast.parse(files[path]) for path in files if path.startswith(_HEADING_LIBRARY)}
    shorten_private_names(trees.values())
    return {path: ast.unparse(tree) for path, tree in trees.items()}


def _all_of(source: bytes) -> list[str]:
    for line in ast.parse(source).body:
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == "__all__":
            return ast.literal_eval(line.value)
    return []


def _with_costs(source: bytes, module: str, costs: Costs) -> bytes:
    text = Text(source)
    brackets = {text.span(call)[1] - 1: cost for call, cost in costs.of_borrows(module, text.tree)}
    return text.edited({(at, at): b"%d" % cost for at, cost in brackets.items()})


def _module_name(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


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
