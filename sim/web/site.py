"""The files of the static site. index.html holds all that play needs."""

import base64
import gzip
import hashlib
import html
import json
from pathlib import Path

from sim.compile.compiler import MICROPYTHON
from sim.compile.firmware import shipped_files
from sim.compile.page import joined_script, whole_page
from sim.version import version
from sim.web.drives import LICENCES, Files, desk_drive, handheld_drive
from sim.web.icons import SIZES, icon
from sim.web.runtime import runtime_files

_HERE = Path(__file__).parent
_PAGE = _HERE / "page"


def site_files() -> Files:
    """Return the files of the page that plays, by their paths. `kit_files` has the second page."""
    firmware = shipped_files(MICROPYTHON)
    licences = _licences(firmware)
    offline = {
        "index.html": _index(firmware, licences).encode(),
        "manifest.json": (_PAGE / "manifest.json").read_bytes(),
        **{f"icon-{size}.png": icon(size) for size in SIZES},
    }
    beside = {"licences.txt": licences.encode(), "sw.js": _service_worker(offline).encode()}
    return offline | beside


def _index(firmware: Files, licences: str) -> str:
    pack = runtime_files() | {"desk-worker.js": joined_script(_PAGE / "desk-worker.js").encode()}
    for folder, files in (("handheld", handheld_drive(firmware)), ("desk", desk_drive())):
        pack |= {f"{folder}/{path}": content for path, content in files.items()}
    page = whole_page(_PAGE / "index.html")
    blanks = {"version": version(), "licences": html.escape(licences), "pack": _packed(pack)}
    for name, text in blanks.items():
        page = page.replace("{{" + name + "}}", text)
    return page


def _packed(files: Files) -> str:
    """Return base 64 of gzip: a line of JSON with each file's name and size, and then the files."""
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    joined = b"".join([index.encode(), b"\n", *files.values()])
    return base64.b64encode(gzip.compress(joined, mtime=0)).decode()


def _licences(firmware: Files) -> str:
    parts = [
        f"== {Path(path).stem} ==\n\n{content.decode()}"
        for path, content in sorted(firmware.items(), reverse=True)
        if path.startswith(LICENCES)
    ]
    return "\n".join([*parts, (_HERE / "licences.txt").read_text("utf-8")])


def _service_worker(offline: Files) -> str:
    """Return a script that changes whenever these files do, which is how a browser finds out."""
    edition = hashlib.sha256(b"".join(offline.values())).hexdigest()[:16]
    script = joined_script(_PAGE / "service-worker.js")
    return script.replace("{{edition}}", edition).replace("{{files}}", " ".join(offline))
