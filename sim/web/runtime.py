"""MicroPython's WebAssembly build, which npm fetches once into the user's cache folder."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from sim.errors import BadInput

PACKAGE, VERSION = "@micropython/micropython-webassembly-pyscript", "1.29.0-6"
_SHA512 = "kLwGPJFsLY/2aUPmzZxpvauFSmKc0SlJWVvvEttULR0poVQ6W9HV//1fUJyxrGWAxCVDw9aYqJ0LAog0ZLjYVA=="
_WANTED = ("micropython.mjs", "micropython.wasm")


def runtime_files() -> dict[str, bytes]:
    path = user_cache_path("tallyho") / "web" / f"micropython-{VERSION}.tgz"
    if not (path.is_file() and _is_genuine(path)):
        _fetch(path)
    with tarfile.open(path) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in _WANTED}
        return {name: member.read() for name, member in members.items() if member}


def _is_genuine(path: Path) -> bool:
    return hashlib.sha512(path.read_bytes()).digest() == base64.b64decode(_SHA512)


def _fetch(path: Path) -> None:
    wanted, npm = f"{PACKAGE}@{VERSION}", shutil.which("npm")
    if not npm:
        raise BadInput(
            "the browser's Tallyho needs Node.js once, so that its `npm` can fetch MicroPython; "
            "install Node.js, and try again"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        command = [npm, "pack", "--ignore-scripts", wanted]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        fetched = next(Path(folder).glob("*.tgz"), None)
        if result.returncode or not fetched:
            raise BadInput(f"Node's npm could not fetch {wanted}: {result.stderr.strip()}")
        if not _is_genuine(fetched):
            raise BadInput(f"{wanted}: what npm fetched has the wrong checksum, so it is not used")
        fetched.replace(path)
