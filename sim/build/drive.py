"""Putting files on a CIRCUITPY drive without harming what else is there."""

import hashlib
import os
import re
import shutil
import string
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from sim.build import circuitpython, settings_file
from sim.errors import BadInput

MANIFEST = "tallyho-files.txt"
_MANIFEST_HEADING = "# Written by `tallyho deploy`, which replaces or removes only these.\n"
_OUR_FOLDERS = ("boards", "engine", "lib")
_CLUSTER = 1024  # what a file is rounded up to, where the system does not say
_SPARE_CLUSTERS = 8
_ENTRY, _LETTERS_IN_AN_ENTRY = 32, 13  # in a FAT folder's list of names
_HASH_DIGITS = 16  # enough to notice an edit, and the manifest stays small
_OTHER_SUFFIX = {".py": ".mpy", ".mpy": ".py"}

# The hashes of the contents that we may have left in each file: two while it is being replaced.
_Manifest = dict[str, set[str]]


def is_circuitpy(folder: Path) -> bool:
    try:
        return (folder / "boot_out.txt").is_file()
    except OSError:  # such as a locked drive on Windows, or another user's
        return False


def identify(drive: Path) -> circuitpython.Identity:
    """What last started from this drive."""
    return circuitpython.of_boot_out(_content(drive / "boot_out.txt") or b"")


def find_drive() -> Path:
    drives = sorted({path for path in _candidates() if is_circuitpy(path)})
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


def install(
    files: dict[str, bytes],
    drive: Path,
    wiring: str | None = None,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> list[str]:
    """Bring the drive up to date with these files, code.py last. Returns notes for the user.

    `wiring` is for TALLYHO_BOARD: "" unsets it, and None leaves it. The names to be written are
    passed through `progress`.
    """
    if drive.exists() and not drive.is_dir():
        raise BadInput(f"{drive}: not a folder")
    if (drive / "pyproject.toml").exists() and (drive / "sim" / "entry.py").exists():
        raise BadInput(f"{drive}: this is Tallyho's source, which deploying would overwrite")
    drive.mkdir(parents=True, exist_ok=True)
    earlier = _read_manifest(drive)
    changed = {name: data for name, data in files.items() if _content(drive / name) != data}
    unwanted = {*earlier, *_twins(files)} - set(files)
    ours, theirs = _by_owner(drive, {*changed, *unwanted}, earlier)
    settings, notes = settings_file.prepare(drive, wiring)
    # Old and new are both listed first, so that after a deploy cut short the next knows either.
    during = _list_files(files, ours)
    # Nothing is written after code.py, so its old hash stays listed.
    after = _list_files(files, {name: ours[name] for name in ours if name == "code.py"})
    litter = _macos_litter(drive, {*files, *earlier, MANIFEST}.difference(theirs))
    freed = [*ours.values(), *(path.read_bytes() for path in litter)]
    _check_room(drive, changed, freed, drafts={during, after, settings or b""})
    for path in litter:
        path.unlink()
    for name in theirs:
        notes.append(f"Kept your {name} as {name}{_set_aside(drive / name)}.")
    _replace(drive / MANIFEST, during)
    for name in unwanted:
        _remove(drive, name)
    if settings is not None:
        _replace(drive / "settings.toml", settings)
    for name in progress([name for name in changed if name != "code.py"]):
        _write(drive / name, changed[name])
    _replace(drive / MANIFEST, after)
    _write(drive / "code.py", files["code.py"])  # a board with auto-reload on starts it now
    if (drive / "code.txt").exists():
        notes.append("CircuitPython runs code.txt before code.py: rename it to start Tallyho.")
    return notes


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_HASH_DIGITS]


def _twins(names: Iterable[str]) -> Iterator[str]:
    """Each module's name with the other suffix: a board imports only one of the two."""
    for path in map(PurePosixPath, names):
        if path.suffix in _OTHER_SUFFIX and str(path) != "code.py":
            yield str(path.with_suffix(_OTHER_SUFFIX[path.suffix]))


def _apple_double(path: Path) -> Path:
    """Where macOS keeps a file's attributes on a FAT drive, in 4 KB."""
    return path.with_name("._" + path.name)


def _macos_litter(drive: Path, names: set[str]) -> list[Path]:
    """The doubles of these files and of their folders."""
    parts = {part for name in names for part in (Path(name), *Path(name).parents[:-1])}
    return [double for part in parts if (double := _apple_double(drive / part)).is_file()]


def _by_owner(
    drive: Path, names: set[str], manifest: _Manifest
) -> tuple[dict[str, bytes], list[str]]:
    """Of those that exist: the ones still as we wrote them, with their contents, and the rest."""
    ours, theirs = {}, []
    for name in sorted(names):
        data = _content(drive / name)
        if data is not None and _hash(data) in manifest.get(name, ()):
            ours[name] = data
        elif (drive / name).exists():
            theirs.append(name)
    return ours, theirs


def _read_manifest(drive: Path) -> _Manifest:
    """Only names that a deploy could have written count, whatever else has been put in the list."""
    manifest: _Manifest = {}
    for line in (_content(drive / MANIFEST) or b"").decode("utf-8", "replace").splitlines():
        name, _, hashes = line.partition("\t")
        in_our_folder = name.startswith(tuple(f"{top}/" for top in _OUR_FOLDERS))
        if name == "code.py" or (in_our_folder and not re.search(r"\.\.|\\", name)):
            manifest[name] = set(hashes.split())
    return manifest


def _list_files(*versions: dict[str, bytes]) -> bytes:
    """A manifest: on each line a name, a tab, and its hash in each of these versions."""
    lines = [_MANIFEST_HEADING]
    for name in sorted({name for files in versions for name in files}):
        hashes = " ".join(_hash(files[name]) for files in versions if name in files)
        lines.append(f"{name}\t{hashes}\n")
    return "".join(lines).encode()


def _check_room(
    drive: Path, changed: dict[str, bytes], freed: Iterable[bytes], drafts: Iterable[bytes]
) -> None:
    cluster = os.statvfs(drive).f_frsize if hasattr(os, "statvfs") else _CLUSTER

    def on_disk(contents: Iterable[bytes]) -> int:
        return sum(-(-len(data) // cluster) * cluster for data in contents)

    folders = {
        folder for name in changed for folder in (drive / name).parents if not folder.exists()
    }
    needed = on_disk([*changed.values(), *drafts]) - on_disk(freed)
    needed += (len(folders) + _SPARE_CLUSTERS) * cluster
    added = (PurePosixPath(name).name for name in changed if not (drive / name).exists())
    needed += sum(_ENTRY * (2 + (len(name) - 1) // _LETTERS_IN_AN_ENTRY) for name in added)
    free = shutil.disk_usage(drive).free
    if changed and needed > free:
        raise BadInput(
            f"{drive}: no room: Tallyho needs {needed // 1024 + 1} KB more, "
            f"and {free // 1024} KB is free; nothing was written"
        )


def _set_aside(path: Path) -> str:
    """Rename it, never over an earlier copy. Returns what was added to its name."""
    ending, number = ".bak", 1
    while path.with_name(path.name + ending).exists():
        number += 1
        ending = f".bak{number}"
    path.rename(path.with_name(path.name + ending))
    return ending


def _remove(drive: Path, name: str) -> None:
    (drive / name).unlink(missing_ok=True)
    for folder in PurePosixPath(name).parents[:-1]:
        if (drive / folder).is_dir() and not any((drive / folder).iterdir()):
            (drive / folder).rmdir()


def _replace(path: Path, data: bytes) -> None:
    """Write through a draft, so that a cut never leaves half of the file."""
    if _content(path) != data:
        draft = path.with_name(path.name + ".tallyho-new")
        _write(draft, data)
        draft.replace(path)
        _apple_double(path).unlink(missing_ok=True)


def _write(path: Path, data: bytes) -> None:
    made = [path, *(folder for folder in path.parents if not folder.exists())]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # a board may be unplugged the moment that we finish
    for each in made:
        _apple_double(each).unlink(missing_ok=True)
