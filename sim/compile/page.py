"""Joins the source of the phones' page into the one small file that a board serves."""

import functools
import gzip
import json
import re
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

from sim.entry import ROOT

SOURCE = ROOT / "lib/phones/page"
ON_DRIVE = "lib/phones/page.gz"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_TEXT = re.compile(r'^import (\w+) from "([^"]+)" with \{ type: "text" \};$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|\$\{[^}\n]*`", re.MULTILINE)
_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')


@functools.cache
def packed_page() -> bytes:
    """Return the page as a board sends it, gzipped."""
    return gzip.compress(whole_page(SOURCE / "index.html").encode(), mtime=0)


def whole_page(path: Path) -> str:
    """Return an HTML file with its module scripts, and all that they import, written into it."""

    def inline(tag: re.Match[str]) -> str:
        script = joined_script(path.parent / tag[1]).replace("</script", r"<\/script")
        return f'<script type="module">{script}</script>'

    return _SCRIPT.sub(inline, path.read_text("utf-8"))


def joined_script(entry: Path) -> str:
    """Return a JavaScript module and those that it imports as one script, each in its own scope.

    A module may use `import { a, b } from "./file.js"`, `import A from "./file.css" with { type:
    "text" }`, and `export` before a function, class or constant. Imports may not form a circle,
    and one template literal may not hold another, which the minifier would misread.
    """
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def add(path: Path) -> str:
        path = path.resolve()
        if path not in names:
            names[path] = f"module{len(names)}"
            text = path.read_text("utf-8")
            exports = ",".join(name for _, name in _EXPORT.findall(text))
            text = _IMPORT.sub(lambda it: f"const {it[1]} = {add(path.parent / it[2])};", text)
            text = _TEXT.sub(lambda it: f"const {it[1]} = {_quoted(path.parent / it[2])};", text)
            text = _EXPORT.sub(r"\1", text)
            if other := _OTHER_FORM.search(text):
                raise ValueError(f"{path}: the page's build does not know `{other[0]}`")
            scopes.append(f"const {names[path]}=(()=>{{{jsmin(text)};return{{{exports}}}}})();")
        return names[path]

    add(entry)
    return "\n".join(scopes)


def _quoted(path: Path) -> str:
    text = path.read_text("utf-8")
    return json.dumps(cssmin(text) if path.suffix == ".css" else text, ensure_ascii=False)
