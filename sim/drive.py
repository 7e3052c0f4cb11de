"""Putting files on a CIRCUITPY drive without harming what else is there."""

import os
import re
import shutil
import string
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sim.errors import BadInput

MANIFEST = "tallyho-files.txt"
_MANIFEST_HEADING = "# Written by `tallyho deploy`, which replaces or removes only these.\n"
_STACK_SETTING, _STACK_BYTES = "CIRCUITPY_PYSTACK_SIZE", 4096
_OUR_FOLDERS = ("boards", "engine", "lib")
_CLUSTER = 1024  # what a file is rounded up to, where the system does not say


def find_drive() -> Path:
    drives = sorted({path for path in _candidates() if (path / "boot_out.txt").is_file()})
    if not drives:
        raise BadInput("found no CIRCUITPY drive; plug the board in, or name its drive or a folder")
    if len(drives) > 1:
        raise BadInput(f"found several drives; name one of {', '.join(map(str, drives))}")
    return drives[0]


def _candidates() -> Iterator[Path]:
    if os.name == "nt":
        yield from (Path(f"{letter}:/") for letter in string.ascii_uppercase[3:])
    for pattern in ("Volumes", "media", "media/*", "run/media/*", "mnt"):
        yield from Path("/").glob(f"{pattern}/CIRCUITPY*")


def install(files: dict[str, bytes], drive: Path) -> list[str]:
    """Bring the drive up to date with these files, code.py last. Returns notes for the user."""
    if drive.exists() and not drive.is_dir():
        raise BadInput(f"{drive}: not a folder")
    if (drive / "pyproject.toml").exists() and (drive / "sim" / "entry.py").exists():
        raise BadInput(f"{drive}: this is Tallyho's source, which deploying would overwrite")
    drive.mkdir(parents=True, exist_ok=True)
    earlier = _read_manifest(drive)
    changed = {name: data for name, data in files.items() if _content(drive / name) != data}
    settings, notes = _with_stack_setting(drive / "settings.toml")
    _check_room(drive, changed, [name for name in earlier if name not in files])
    for name in changed:
        if name not in earlier and (drive / name).exists():
            notes.append(f"Kept your {name} as {_set_aside(drive / name).name}.")
    # Listed before they are written, so that a deploy cut short can be cleaned up by the next.
    _write_manifest(drive, {*earlier, *files})
    for name in earlier:
        if name not in files:
            _remove(drive, name)
    if settings is not None:
        _write(drive / "settings.toml", settings)
    for name, data in changed.items():
        if name != "code.py":
            _write(drive / name, data)
    _write_manifest(drive, set(files))
    _write(drive / "code.py", files["code.py"])  # the board restarts when it changes
    if (drive / "code.txt").exists():
        notes.append("CircuitPython runs code.txt before code.py: rename it to start Tallyho.")
    return notes


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _read_manifest(drive: Path) -> list[str]:
    """Only names that a deploy could have written count, whatever else has been put in the list."""
    lines = (_content(drive / MANIFEST) or b"").decode("utf-8", "replace").splitlines()
    return [
        name
        for name in lines
        if name == "code.py"
        or (
            name.startswith(tuple(f"{top}/" for top in _OUR_FOLDERS))
            and not re.search(r"\.\.|\\", name)
        )
    ]


def _write_manifest(drive: Path, names: set[str]) -> None:
    content = (_MANIFEST_HEADING + "".join(f"{name}\n" for name in sorted(names))).encode()
    if _content(drive / MANIFEST) != content:
        _write(drive / MANIFEST, content)


def _with_stack_setting(path: Path) -> tuple[bytes | None, list[str]]:
    """The new content of settings.toml if it must change, and any notes."""
    old = _content(path) or b""
    found = re.search(
        rb"(?m)^\W*?[ \t]*" + _STACK_SETTING.encode() + rb"\s*=\s*(\S+)", re.sub(rb"#.*", b"", old)
    )
    if found:
        too_small = found[1].isdigit() and int(found[1]) < _STACK_BYTES
        return None, [f"Raise {_STACK_SETTING} in settings.toml to {_STACK_BYTES}."] * too_small
    # It goes first: CircuitPython reads nothing after a [table] heading.
    newline = b"\r\n" if b"\r\n" in old else b"\n"
    line = f"{_STACK_SETTING} = {_STACK_BYTES}".encode() + newline
    return line + old.removeprefix(b"\xef\xbb\xbf"), []


def _check_room(drive: Path, changed: dict[str, bytes], stale: list[str]) -> None:
    cluster = os.statvfs(drive).f_frsize if hasattr(os, "statvfs") else _CLUSTER

    def on_disk(size: int) -> int:
        return -(-size // cluster) * cluster

    folders = {
        folder for name in changed for folder in (drive / name).parents if not folder.exists()
    }
    freed = sum(on_disk(len(_content(drive / name) or b"")) for name in stale)
    freed += sum(on_disk(len(_content(drive / name) or b"")) for name in changed)
    needed = sum(on_disk(len(data)) for data in changed.values()) + (len(folders) + 8) * cluster
    free = shutil.disk_usage(drive).free
    if changed and needed - freed > free:
        raise BadInput(
            f"{drive}: no room: Tallyho needs {(needed - freed) // 1024 + 1} KB more, "
            f"and {free // 1024} KB is free; nothing was written"
        )


def _set_aside(path: Path) -> Path:
    spare, number = path.with_name(path.name + ".bak"), 1
    while spare.exists():
        number += 1
        spare = path.with_name(f"{path.name}.bak{number}")
    return path.rename(spare)


def _remove(drive: Path, name: str) -> None:
    (drive / name).unlink(missing_ok=True)
    for folder in PurePosixPath(name).parents[:-1]:
        if (drive / folder).is_dir() and not any((drive / folder).iterdir()):
            (drive / folder).rmdir()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # a board may be unplugged the moment that we finish
