"""How Tallyho is fitted to a drive of 508 KB, which is all that an RP2040 with Wi-Fi has."""

import ast
import re
from collections.abc import Collection, Iterator

from sim.compile.firmware import module_name, own_files
from sim.compile.pack import packed
from sim.compile.relocate import first_name
from sim.compile.walking import walk
from sim.compile.wiring import is_for_makers
from sim.deploy.board_setting import wirings_for
from sim.deploy.handhelds import BUILDS

SMALL_DRIVE = 512 << 10
# Such a board has too little heap for phones, and is no Raspberry Pi.
_FOR_PHONES = ("lib/phones/", "lib/adafruit_miniqr.", "boards/net/")
_UNUSED = (*_FOR_PHONES, "boards/display/blinka_", "boards/flash_file.", "lib/shell/hosted.")
_FOR_RECORDS = re.compile(r"engine\.(\w+\.)?(record\.(?!advice|spelling_out)\w+|notation|writing)")
_LICENCES = "lib/licenses/"
# The stubs that docs/reference/api.md lets a program import.
_PROMISED = {
    *("engine.setup", "engine.game", "engine.match", "engine.dice", "engine.geometry"),
    *("engine.jets.odds", "engine.jets.flight", "engine.jets.scenario", "engine.baron.routes"),
    *("ui.keys", "ui.flows", "ui.font"),
}


def is_small(board_id: str) -> bool:
    return board_id in BUILDS and BUILDS[board_id].drive_bytes <= SMALL_DRIVE


def fitted(
    files: dict[str, bytes], board_id: str, is_linked: bool, compiler: str | None = None
) -> dict[str, bytes]:
    """Return the shipped files as they go on this board's drive."""
    if not is_small(board_id):
        return files
    kept = needed(files, board_id, is_linked)
    return packed(kept, compiler) if is_linked else kept


def needed(files: dict[str, bytes], board_id: str, is_linked: bool) -> dict[str, bytes]:
    """Return those of the shipped files that a board with a small drive has a use for."""
    wanted = {f"boards/{name}.py" for name in (*wirings_for(board_id), "__init__")}
    kept = {
        path: content
        for path, content in files.items()
        if not path.startswith((*_UNUSED, _LICENCES))
        if path in wanted or not (path.startswith("boards/") and is_for_makers(path, content))
    }
    for path in _unreached(kept) if is_linked else ():
        del kept[path]
    return {_LICENCES + "all.txt": _joined_licences(files)} | kept


def _joined_licences(files: dict[str, bytes]) -> bytes:
    """Join the licences into one file, in which shared terms stand only once."""
    holders: dict[tuple[bytes, ...], list[bytes]] = {}
    texts: dict[tuple[bytes, ...], bytes] = {}
    for path in sorted(path for path in files if path.startswith(_LICENCES)):
        notice, start, rest = files[path].partition(b"Permission is hereby granted")
        terms = tuple(rest.split())
        texts.setdefault(terms, start + rest)
        name = path.removeprefix(_LICENCES).removesuffix(".txt")
        holders.setdefault(terms, []).append(f"[{name}]\n".encode() + notice)
    return b"\n".join(b"".join(holders[terms]) + texts[terms] for terms in holders)


def _unreached(paths: Collection[str]) -> set[str]:
    """Return those of these linked files that nothing on a handheld loads.

    They are the stubs, and the code for records, that no other module imports.
    """
    sources = {
        module_name(path): source.decode()
        for path, source in own_files(linked=True).items()
        if path.endswith(".py") and (path in paths or path.removesuffix("py") + "mpy" in paths)
    }
    trees = {name: ast.parse(source) for name, source in sources.items()}
    unused = {name for name in trees if _is_stub(trees[name])}
    unused |= {name for name in trees if _FOR_RECORDS.fullmatch(first_name(name, sources[name]))}
    unused -= _PROMISED | {name for name in trees if name.startswith("boards.")}  # for makers
    reached = trees.keys() - unused
    while reached:
        reached = unused & {name for module in reached for name in _imports(trees[module])}
        unused -= reached
    return {path for path in paths if path.endswith(".mpy") and module_name(path) in unused}


def _is_stub(tree: ast.Module) -> bool:
    return all(isinstance(line, ast.Import | ast.ImportFrom | ast.Pass) for line in tree.body)


def _imports(tree: ast.Module) -> Iterator[str]:
    """Yield each name that the module imports, at its top or later, and that may be a module's."""
    for node in walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
