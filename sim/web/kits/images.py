"""What a browser needs to do as `tallyho image` does: its rules, and each board's drive."""

import base64
import gzip
import hashlib
from dataclasses import asdict

from sim.compile.cache import Files
from sim.compile.compiler import CIRCUITPYTHON, CIRCUITPYTHON_VERSIONS
from sim.compile.firmware import shipped_files
from sim.deploy import circuitpython, uf2
from sim.deploy.handhelds import BUILDS, HANDHELDS, Handheld
from sim.deploy.image import drive_volume
from sim.deploy.refusals import REFUSALS
from sim.deploy.small_drive import fitted
from sim.errors import BadInput

Drive = dict[str, str]  # its "script", or the "refusal" that says why there is none
_OFFERED = [handheld for handheld in HANDHELDS.values() if handheld.board_ids[0] in BUILDS]


def image_rules() -> dict[str, object]:
    """Return the limits, the boards and the words by which the page judges a file."""
    builds = {
        board_id: asdict(build)
        | {"drive_at": build.drive_at, "page": circuitpython.download_page(board_id)}
        for board_id, build in BUILDS.items()
    }
    return {
        "handhelds": {handheld.name: handheld.board_ids for handheld in _OFFERED},
        "builds": builds,
        "flash": {"address": uf2.FLASH, "most": uf2.MOST_FLASH, "sector": uf2.SECTOR},
        "banner": circuitpython.BANNER.pattern.decode(),
        "banner_start": circuitpython.BANNER_START.decode(),
        "oldest": circuitpython.OLDEST_SUPPORTED,
        "compiled_for": CIRCUITPYTHON_VERSIONS,
        "refusals": REFUSALS,
    }


def drive_scripts() -> tuple[Files, dict[str, Drive]]:
    """Return the drives as scripts, which a page may load even from a disk, and a table of them.

    The table's keys are "HANDHELD BOARD_ID FORM". Source is for a CircuitPython that is too new
    for our compiler.
    """
    scripts: Files = {}
    drives: dict[str, Drive] = {}
    for form, magic in (("compiled", CIRCUITPYTHON), ("source", None)):
        files = shipped_files(magic)
        for handheld in _OFFERED:
            for board_id in handheld.board_ids:
                key = f"{handheld.name} {board_id} {form}"
                try:
                    script = _script(handheld, board_id, fitted(files, board_id, bool(magic)))
                except BadInput as refusal:
                    drives[key] = {"refusal": str(refusal)}
                    continue
                # Named by content, so that a page never gets another edition's from a cache.
                name = f"kits/drive-{hashlib.sha256(script).hexdigest()[:12]}.js"
                scripts[name], drives[key] = script, {"script": name}
    return scripts, drives


def _script(handheld: Handheld, board_id: str, files: Files) -> bytes:
    volume = drive_volume("CIRCUITPY", board_id, files, {}, handheld.wiring or None)
    squeezed = gzip.compress(volume, compresslevel=6, mtime=0)
    return b'document.currentScript.drive = "%s";\n' % base64.b64encode(squeezed)
