"""What is left off a drive of 508 KB, which is all that an RP2040 with Wi-Fi has."""

import re

from sim.compile.firmware import module_name
from sim.compile.wiring import is_for_makers
from sim.deploy.board_setting import wirings_for
from sim.deploy.handhelds import BUILDS
from sim.entry import ROOT

SMALL_DRIVE = 512 << 10
# Such a board has too little heap for phones, and is no Raspberry Pi.
_FOR_PHONES = ("lib/phones/", "lib/adafruit_miniqr.", "boards/net/")
_UNUSED = (*_FOR_PHONES, "boards/display/blinka_", "boards/flash_file.", "lib/shell/hosted.")
_RECORDS = re.compile(r"engine/(\w+/)?(record/(?!__init__)\w+|notation)\.mpy")
_LICENCES = "lib/licenses/"
_FOR_MAKERS = ("boards.", "ui.")  # wiring files and screens import these by their own names


def is_small(board_id: str) -> bool:
    return board_id in BUILDS and BUILDS[board_id].drive_bytes <= SMALL_DRIVE


def fitted(files: dict[str, bytes], board_id: str, is_linked: bool) -> dict[str, bytes]:
    """Those of the shipped files that go on this board."""
    if not is_small(board_id):
        return files
    wanted = {f"boards/{name}.py" for name in (*wirings_for(board_id), "__init__")}
    unused = _unused_stubs(files) | _for_records(files) if is_linked else set()
    return {_LICENCES + "all.txt": _joined_licences(files)} | {
        path: content
        for path, content in files.items()
        if not path.startswith((*_UNUSED, _LICENCES)) and path not in unused
        if path in wanted or not (path.startswith("boards/") and is_for_makers(path, content))
    }


def _joined_licences(files: dict[str, bytes]) -> bytes:
    """Each one's name and copyright, over the terms that it shares with the others."""
    holders: dict[tuple[bytes, ...], list[bytes]] = {}
    texts: dict[tuple[bytes, ...], bytes] = {}
    for path in sorted(path for path in files if path.startswith(_LICENCES)):
        notice, start, rest = files[path].partition(b"Permission is hereby granted")
        terms = tuple(rest.split())
        texts.setdefault(terms, start + rest)
        name = path.removeprefix(_LICENCES).removesuffix(".txt")
        holders.setdefault(terms, []).append(f"[{name}]\n".encode() + notice)
    return b"\n".join(b"".join(holders[terms]) + texts[terms] for terms in holders)


def _unused_stubs(files: dict[str, bytes]) -> set[str]:
    """Return the stubs of linked modules that none of our code imports."""
    stubs = {
        path: name
        for path in files
        if (source := (ROOT / path).with_suffix(".py")).is_file()
        if b"# build: joins" in source.read_bytes()
        if not (name := module_name(path)).startswith(_FOR_MAKERS)
    }
    code = [content for path, content in files.items() if path not in stubs]
    return {path for path, name in stubs.items() if not any(_names(it, name) for it in code)}


def _for_records(files: dict[str, bytes]) -> set[str]:
    """Return the modules that only read or write records, which a handheld never does."""
    unused = {path for path in files if _RECORDS.fullmatch(path)}
    while imported := {
        path
        for path in unused
        if any(_names(files[other], module_name(path)) for other in files.keys() - unused)
    }:
        unused -= imported
    return unused


def _names(compiled: bytes, module: str) -> bool:
    """Return whether an .mpy file may say `import a.b` or `from a import b` of this module."""
    package, _, child = (part.encode() + b"\0" for part in module.rpartition("."))
    return module.encode() + b"\0" in compiled or (package in compiled and child in compiled)
