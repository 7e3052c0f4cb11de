"""get.html and the files that it links to."""

import hashlib
import json
from importlib import metadata
from pathlib import Path

from sim.compile.cache import Files, cached
from sim.compile.firmware import LIBRARIES
from sim.compile.page import whole_page
from sim.entry import ROOT
from sim.web.kits.images import drive_scripts, image_rules
from sim.web.kits.printouts import printouts

_PAGE = Path(__file__).with_name("page")
_SOURCES = ("boards", "engine", "lib", "sim/deploy", "sim/inputs", "sim/printing")
_MORE_SOURCES = ("code.py", "LICENSE", "sim/commands/print.py")
_PACKAGES = ("folder2uf2", "reportlab", *LIBRARIES)
# What the page is made from. These are cached with the files, and are not published.
_PRINT_LIST, _RULES = "printouts.html", "rules.json"


def kit_files() -> Files:
    """Return these files by their paths on the site."""
    files = cached(_fingerprint(), _build)
    page = whole_page(_PAGE / "get.html")
    page = page.replace("{{style}}", (_PAGE / "get.css").read_text("utf-8"))
    page = page.replace("{{printouts}}", files.pop(_PRINT_LIST).decode())
    page = page.replace("{{rules}}", files.pop(_RULES).decode().replace("<", r"\u003c"))
    wiring = (_PAGE / "wiring.svg").read_bytes()
    return files | {"get.html": page.encode(), "kits/wiring.svg": wiring}


def _build() -> Files:
    pdfs, print_list = printouts()
    scripts, drives = drive_scripts()
    rules = json.dumps(image_rules() | {"drives": drives})
    return pdfs | scripts | {_PRINT_LIST: print_list.encode(), _RULES: rules.encode()}


def _fingerprint() -> list[str]:
    """Return what stands for all that the PDFs and the drives are made from."""
    paths = [path for folder in _SOURCES for path in (ROOT / folder).rglob("*")]
    paths += [*(ROOT / name for name in _MORE_SOURCES), *Path(__file__).parent.glob("*.py")]
    return [*map(metadata.version, _PACKAGES)] + [
        path.name + hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(paths)
        if path.is_file() and "__pycache__" not in path.parts
    ]
