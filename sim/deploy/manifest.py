"""The list that a deploy leaves on a drive, by which the next tells our files from the owner's.

In full, a line has a name, a tab, and the file's hashes. That takes 12 KB, so on a small drive a
line has only marks: each is one hash of a name and a content together.
"""

import base64
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

MANIFEST = "tallyho-files.txt"
_HEADING = "# Written by `tallyho deploy`, which replaces or removes only these.\n"
_OUR_FOLDERS = ("boards", "engine", "lib")
_HASH_DIGITS = 16  # enough to notice an edit
_MARKS, _MARK_BYTES, _MARKS_IN_A_LINE = "= ", 6, 10

# The hashes of the contents that we may have left in each file: two while it is being replaced.
Manifest = dict[str, set[str]]


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_HASH_DIGITS]


def read(drive: Path) -> Manifest:
    """Read a drive's manifest, ignoring any name that no deploy could have written."""
    path = drive / MANIFEST
    manifest: Manifest = {}
    marks: set[str] = set()
    for line in path.read_text("utf-8", "replace").splitlines() if path.is_file() else ():
        name, _, hashes = line.partition("\t")
        in_our_folder = name.startswith(tuple(f"{top}/" for top in _OUR_FOLDERS))
        if name == "code.py" or (in_our_folder and not re.search(r"\.\.|\\", name)):
            manifest[name] = set(hashes.split())
        elif line.startswith(_MARKS):
            marks.update(line.removeprefix(_MARKS).split())
    for name, data in _in_our_places(drive) if marks else ():
        if _mark(name, data) in marks:
            manifest[name] = {hash_of(data)}
    return manifest


def in_full(*versions: dict[str, bytes]) -> bytes:
    lines = [_HEADING]
    for name in sorted({name for files in versions for name in files}):
        hashes = " ".join(hash_of(files[name]) for files in versions if name in files)
        lines.append(f"{name}\t{hashes}\n")
    return "".join(lines).encode()


def in_short(*versions: dict[str, bytes]) -> bytes:
    marks = sorted({_mark(*file) for files in versions for file in files.items()})
    rows = (marks[at : at + _MARKS_IN_A_LINE] for at in range(0, len(marks), _MARKS_IN_A_LINE))
    return "".join([_HEADING, *(f"{_MARKS}{' '.join(row)}\n" for row in rows)]).encode()


def _mark(name: str, data: bytes) -> str:
    digest = hashlib.sha256(name.encode(errors="replace") + b"\0" + data).digest()
    return base64.b64encode(digest[:_MARK_BYTES]).decode()


def _in_our_places(drive: Path) -> Iterator[tuple[str, bytes]]:
    within = (path for top in _OUR_FOLDERS for path in (drive / top).rglob("*"))
    for path in (drive / "code.py", *within):
        if path.is_file():
            yield path.relative_to(drive).as_posix(), path.read_bytes()
