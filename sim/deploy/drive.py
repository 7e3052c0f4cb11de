"""Putting files on a CIRCUITPY drive without harming what else is there."""

import os
import shutil
import string
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from boards.flash_file import SPARE_FILE
from sim.compile.pack import PACK
from sim.deploy import circuitpython, manifest, settings_file, spare_file
from sim.deploy.manifest import MANIFEST, Manifest, hash_of
from sim.deploy.room import Room
from sim.errors import BadInput

_SETTINGS = "settings.toml"
_OTHER_SUFFIX = {".py": ".mpy", ".mpy": ".py"}


def is_circuitpy(folder: Path) -> bool:
    try:
        return (folder / "boot_out.txt").is_file()
    except OSError:  # such as a locked drive on Windows, or another user's
        return False


def identify(drive: Path) -> circuitpython.Identity:
    """Return the CircuitPython that last started from this drive."""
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
    is_small: bool = False,
) -> list[str]:
    """Bring the drive up to date with these files, code.py last. Return notes for the user.

    `wiring` is for TALLYHO_BOARD: "" unsets it, and None leaves it. The names to be written are
    passed through `progress`. A drive that `is_small` gets the short form of the manifest.
    """
    if drive.exists() and not drive.is_dir():
        raise BadInput(f"{drive}: not a folder")
    if (drive / "pyproject.toml").exists() and (drive / "sim" / "entry.py").exists():
        raise BadInput(f"{drive}: this is Tallyho's source, which deploying would overwrite")
    drive.mkdir(parents=True, exist_ok=True)
    _check_kinds(drive, files)
    earlier = manifest.read(drive)
    changed = {name: data for name, data in files.items() if _content(drive / name) != data}
    unwanted = {*earlier, *_with_other_suffix(files)} - set(files)
    ours, theirs = _by_owner(drive, {*changed, *unwanted}, earlier)
    settings, notes = settings_file.prepare(drive, wiring)
    list_files = manifest.in_short if is_small else manifest.in_full
    # Old and new are both listed first, so that after a deploy cut short the next knows either.
    during = list_files(files, ours)
    # Nothing is written after code.py, so its old hash stays listed.
    after = list_files(files, {name: ours[name] for name in ours if name == "code.py"})
    litter = _litter(drive, {*files, *earlier, MANIFEST}.difference(theirs))
    room = Room(drive)
    # Those that shrink go first, to make room for the rest.
    modules = sorted(
        (name for name in changed if name != "code.py"),
        key=lambda name: room.growth(drive / name, len(changed[name])) > 0,
    )
    if changed:  # a rehearsal of the steps below
        for path in litter:
            room.remove(path)
        for name in theirs:
            room.set_aside(drive / name)
        for name in unwanted:
            room.remove(drive / name)
        room.replace(drive / MANIFEST, len(during))
        if settings is not None:
            room.replace(drive / _SETTINGS, len(settings))
        for name in modules:
            room.write(drive / name, len(changed[name]))
        room.replace(drive / MANIFEST, len(after))
        room.write(drive / "code.py", len(files["code.py"]))
        room.check()
    for path in litter:
        path.unlink()
    for name in theirs:
        notes.append(f"Kept your {name} as {name}{_set_aside(drive / name)}.")
    for name in unwanted:
        _remove(drive, name)
    _replace(drive / MANIFEST, during)
    if settings is not None:
        _replace(drive / _SETTINGS, settings)
    for name in progress(modules):
        with _writing(drive / name):
            _write(drive / name, changed[name])
    _replace(drive / MANIFEST, after)
    notes += _add_spare_file(drive, is_small)
    with _writing(drive / "code.py"):
        _write(drive / "code.py", files["code.py"])  # a board with auto-reload on starts it now
    if (drive / "code.txt").exists():
        notes.append("CircuitPython runs code.txt before code.py: rename it to start Tallyho.")
    return notes


def _add_spare_file(drive: Path, is_small: bool) -> list[str]:
    """Make saves.bin, unless it is there: it holds past matches. Return notes for the user."""
    path, no_spare = drive / SPARE_FILE, "so the saves have no spare copy"
    if os.path.lexists(path):
        if path.is_file() and path.stat().st_size >= spare_file.SMALLEST:
            return []
        # On a Raspberry Pi it grows as it is needed.
        advice = f"{SPARE_FILE} is not as a deploy makes it, {no_spare}: move it, and deploy again."
        return [advice] * is_circuitpy(drive)
    if is_circuitpy(drive):
        content = spare_file.blank_spare(shutil.disk_usage(drive).free)
    else:
        content = b"\xff" * (spare_file.SMALLEST if is_small else spare_file.FOR_A_FOLDER)
    if not content:
        return [f"There is no room for {SPARE_FILE}, {no_spare}: free some, and deploy again."]
    _replace(path, content)
    return []


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _check_kinds(drive: Path, names: Iterable[str]) -> None:
    for folder in sorted({drive / part for name in names for part in Path(name).parents[:-1]}):
        if os.path.lexists(folder) and not folder.is_dir():
            raise BadInput(
                f"{folder}: this is a file, and Tallyho needs a folder of that name; "
                "rename it. Nothing was written"
            )
    for path in (drive / MANIFEST, drive / _SETTINGS):
        for file in (path, _draft_of(path)):
            if file.is_dir():
                raise BadInput(
                    f"{file}: this is a folder, and Tallyho needs a file of that name; "
                    "rename it. Nothing was written"
                )


def _with_other_suffix(names: Iterable[str]) -> Iterator[str]:
    """Yield each .py's name as .mpy, and the reverse: a board imports only one of the two."""
    for path in map(PurePosixPath, names):
        if path.suffix in _OTHER_SUFFIX and str(path) != "code.py":
            yield str(path.with_suffix(_OTHER_SUFFIX[path.suffix]))


def _apple_double(path: Path) -> Path:
    """Return the 4 KB file in which macOS keeps this file's attributes on a FAT drive."""
    return path.with_name("._" + path.name)


def _draft_of(path: Path) -> Path:
    return path.with_name(path.name + ".tallyho-new")


def _litter(drive: Path, names: set[str]) -> list[Path]:
    """List macOS's `._` files beside these names, and the drafts of a deploy that was cut short."""
    parts = {part for name in names for part in (Path(name), *Path(name).parents[:-1])}
    drafts = [_draft_of(drive / name) for name in (MANIFEST, _SETTINGS, SPARE_FILE)]
    doubles = map(_apple_double, [*drafts, *(drive / part for part in parts)])
    return [path for path in (*drafts, *doubles) if path.is_file()]


def _by_owner(drive: Path, names: set[str], listed: Manifest) -> tuple[dict[str, bytes], list[str]]:
    """Split the files that exist into those still as we wrote them, with contents, and the rest."""
    ours, theirs = {}, []
    for name in sorted(names):
        data = _content(drive / name)
        # Nobody edits the pack, and one that a deploy left half written is too large to keep.
        if data is not None and (name == PACK or hash_of(data) in listed.get(name, ())):
            ours[name] = data
        elif (drive / name).exists():
            theirs.append(name)
    return ours, theirs


def _set_aside(path: Path) -> str:
    """Rename a file, never over an earlier copy. Return what was added to its name."""
    ending, number = ".bak", 1
    while path.with_name(path.name + ending).exists():
        number += 1
        ending = f".bak{number}"
    path.rename(path.with_name(path.name + ending))
    return ending


def _remove(drive: Path, name: str) -> None:
    if (drive / name).is_file():
        (drive / name).unlink()
    for folder in PurePosixPath(name).parents[:-1]:
        if (drive / folder).is_dir() and not any((drive / folder).iterdir()):
            (drive / folder).rmdir()


def _replace(path: Path, data: bytes) -> None:
    """Write through a draft, so that a cut never leaves half of the file."""
    if _content(path) != data:
        draft = _draft_of(path)
        try:
            with _writing(path):
                _write(draft, data)
                draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
        _apple_double(path).unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Blame an OSError on this path. The system would name a draft, or no file at all."""
    try:
        yield
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be written: {error.strerror}; mend that, and deploy again"
        ) from error


def _write(path: Path, data: bytes) -> None:
    made = [path, *(folder for folder in path.parents if not folder.exists())]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # a board may be unplugged the moment that we finish
    for each in made:
        _apple_double(each).unlink(missing_ok=True)
