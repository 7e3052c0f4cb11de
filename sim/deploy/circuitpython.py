"""Which CircuitPython a drive or a firmware file has, and whether Tallyho can run on it."""

import re
from dataclasses import dataclass

from sim.compile.compiler import CIRCUITPYTHON_VERSIONS, NoCompiler, pinned_compiler
from sim.deploy.handhelds import BUILDS

Version = tuple[int, ...]
OLDEST_SUPPORTED, OLDEST_SEEN_TO_RUN = (9, 2, 5), (9, 2, 1)
BANNER_START = b"Adafruit CircuitPython "
BANNER = re.compile(
    rb"CircuitPython (\d{1,3})\.(\d{1,3})(?:\.(\d{1,3}))?(?:[ -~]*?; ([ -~]+) with )?"
)


@dataclass(frozen=True)
class Identity:
    """A CircuitPython's version and board. A part that is unknown is empty."""

    version: Version = ()
    title: str = ""  # of the board
    board_id: str = ""


def download_page(board_id: str) -> str:
    return "https://circuitpython.org/" + (f"board/{board_id}" if board_id else "downloads")


def spelt(version: Version) -> str:
    return ".".join(map(str, version))


def of_boot_out(content: bytes) -> Identity:
    """Read the identity from boot_out.txt, which CircuitPython writes as it starts."""
    version, title = _banner(content)
    found = re.search(rb"Board ID: ?([!-~]+)", content)
    return Identity(version, title, found[1].decode() if found else "")


def of_firmware(flash: bytes) -> Identity:
    """Read the identity from a firmware. It gets a `board_id` only if it is one of BUILDS."""
    version, title = _banner(flash[max(0, flash.find(BANNER_START)) :])
    for board_id, build in BUILDS.items():
        if build.title.lower() == title.lower() and board_id.encode() + b"\0" in flash:
            return Identity(version, title, board_id)
    return Identity(version, title)


def why_not_compile(version: Version) -> str | None:
    if version and version[0] not in CIRCUITPYTHON_VERSIONS:
        known = " and ".join(map(str, CIRCUITPYTHON_VERSIONS))
        return f"the board has CircuitPython {version[0]}, and our compiler is for {known}"
    try:
        pinned_compiler()
    except NoCompiler as error:
        return str(error)
    return None


def _banner(content: bytes) -> tuple[Version, str]:
    found = BANNER.search(content)
    if not found:
        return (), ""
    return tuple(int(part or 0) for part in found.group(1, 2, 3)), (found[4] or b"").decode()
