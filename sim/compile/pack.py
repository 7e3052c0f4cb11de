"""Packs the compiled modules into one file, for a drive too small to give each its own clusters.

As separate files they waste a fifth of such a drive. CircuitPython imports only from a FAT volume,
so the file is one, less its padding: every module and folder fits in one 32 KB cluster, and the
clusters overlap, each beginning 16 bytes after the last. pack_reader.py mounts it on the board.
Each package leaves its `__init__` on the drive, which points to the rest.
"""

import re
import struct
from pathlib import Path

from sim.compile.compiler import compile_module
from sim.compile.firmware import module_name, own_files
from sim.compile.stripping import strip

PACK = "lib/packed/modules.bin"
_PACKAGES = re.compile(r"(engine|lib/(?:games|menus|readers|saves|shell|tools|ui))/(.+\.mpy)")
_READER = Path(__file__).with_name("pack_reader.py")
_POINTER = "import packed\n__path__ = packed.FOLDER + '/{package}'\ndel packed\n"

# pack_reader.py has these four as numbers, to spare the heap their names.
_SECTOR, _SECTORS_IN_A_CLUSTER, _STEP, _ROOT_SECTOR = 512, 64, 16, 4096
_CLUSTER = _SECTOR * _SECTORS_IN_A_CLUSTER
_ROOT_AT = _ROOT_SECTOR // _SECTORS_IN_A_CLUSTER * _STEP  # in the file
_CLUSTERS, _FAT_SECTORS, _FIRST_CLUSTER = 65_000, 256, 2
_ENTRY = struct.Struct("<11sB14xHI")  # short name, kind, cluster, size
_LONG_ENTRY = struct.Struct("<B10sBxB12s2x4s")  # number, letters, kind, checksum, more letters
_FILE, _FOLDER, _LONG_NAME, _LAST_PART = 0x20, 0x10, 0x0F, 0x40
_BYTES_IN_A_PART = 26

Tree = dict[str, "bytes | Tree"]


def packed(files: dict[str, bytes], compiler: str | None = None) -> dict[str, bytes]:
    """Return these linked files with our packages' modules moved into `PACK`."""
    sources, magic = own_files(linked=True), files["engine/__init__.mpy"][:1]
    loose, root = {}, Tree()
    starts = {"lib/packed/__init__.py": strip(_READER.read_text("utf-8")).encode()}
    for path, content in sorted(files.items()):
        if not (found := _PACKAGES.fullmatch(path)):
            loose[path] = content
            continue
        start, package = f"{found[1]}/__init__.py", found[1].removeprefix("lib/")
        starts[start] = _POINTER.format(package=package).encode() + sources[start]
        if found[2] != "__init__.mpy":
            _put(root, f"{package}/{found[2]}", content)
    for path, source in starts.items():
        compiled = compile_module(module_name(path), source, magic, False, compiler)
        loose[path.removesuffix("py") + "mpy"] = compiled
    return loose | {PACK: _volume(root)}


def _put(folder: Tree, path: str, content: bytes) -> None:
    name, _, rest = path.partition("/")
    inner = folder.setdefault(name, {} if rest else content)
    if isinstance(inner, dict):
        _put(inner, rest, content)


def _volume(root: Tree) -> bytes:
    volume = bytearray(_boot_sector() + b"\xff" * _SECTOR)
    _append(volume, root)
    return bytes(volume)


def _boot_sector() -> bytes:
    sectors = _ROOT_SECTOR + (1 + _CLUSTERS) * _SECTORS_IN_A_CLUSTER
    reserved, root_entries = _ROOT_SECTOR - _FAT_SECTORS, _CLUSTER // _ENTRY.size
    sizes = _SECTOR, _SECTORS_IN_A_CLUSTER, reserved, 1, root_entries, 0xF8, _FAT_SECTORS, sectors
    start = struct.pack("<11sHBHBH2xBH8xI18x8s", b"\xeb\xfe\x90", *sizes, b"FAT16   ")
    return start.ljust(_SECTOR - 2, b"\0") + b"\x55\xaa"


def _append(volume: bytearray, item: bytes | Tree) -> int:
    """Add a file, or a folder and all that it holds. Return its cluster."""
    volume += bytes(-len(volume) % _STEP)
    start = len(volume)
    if isinstance(item, bytes):
        if len(item) > _CLUSTER:
            raise ValueError(f"a module of {len(item)} bytes is too large to pack")
        volume += item
    else:
        names = [_names(name, number) for number, name in enumerate(item)]
        volume += bytes(sum(len(long) + _ENTRY.size for long, _ in names) + 1)  # a zero ends it
        listing = b""
        for (long, short), inner in zip(names, item.values(), strict=True):
            kind, size = (_FILE, len(inner)) if isinstance(inner, bytes) else (_FOLDER, 0)
            listing += long + _ENTRY.pack(short, kind, _append(volume, inner), size)
        volume[start : start + len(listing)] = listing
    return (start - _ROOT_AT) // _STEP - 1 + _FIRST_CLUSTER


def _names(name: str, number: int) -> tuple[bytes, bytes]:
    """Return the entries of a long name, if one is needed, and the short name."""
    stem, _, suffix = name.upper().partition(".")
    if len(stem) <= 8:
        return b"", f"{stem:8}{suffix:3}".encode()
    short, checksum = f"~{number:<10}".encode(), 0
    for byte in short:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    letters, entries = name.encode("utf-16-le"), b""
    starts = range(0, len(letters), _BYTES_IN_A_PART)
    for order, at in enumerate(starts, 1):
        part = (letters[at:] + b"\0\0").ljust(_BYTES_IN_A_PART, b"\xff")
        order |= _LAST_PART * (at == starts[-1])
        entry = _LONG_ENTRY.pack(order, part[:10], _LONG_NAME, checksum, part[10:22], part[22:])
        entries = entry + entries
    return entries, short
