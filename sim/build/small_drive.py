"""What is left off a drive of 508 KB, which is all that an RP2040 with Wi-Fi has."""

from sim.build import units
from sim.build.wiring import is_for_makers
from sim.handhelds import BUILDS, HANDHELDS, usual_wiring

SMALL_DRIVE = 512 << 10
# Such a board has too little heap for phones, and is no Raspberry Pi.
_UNUSED = ("lib/phones/", "boards/radio.", "boards/lan.", "boards/blinka_", "boards/flash_file.")
_FOR_MAKERS = ("boards.", "ui.")  # wiring files and screens import these by their own names


def fitted(files: dict[str, bytes], board_id: str, is_linked: bool) -> dict[str, bytes]:
    """Those of the shipped files that go on this board."""
    if board_id not in BUILDS or BUILDS[board_id].drive_bytes > SMALL_DRIVE:
        return files
    wirings = {one.wiring for one in HANDHELDS.values() if board_id in one.board_ids}
    wanted = {f"boards/{name}.py" for name in (*wirings, usual_wiring(board_id), "__init__")}
    stubs = _unused_stubs(files) if is_linked else set()
    return {
        path: content
        for path, content in files.items()
        if not path.startswith(_UNUSED) and path not in stubs
        if path in wanted or not (path.startswith("boards/") and is_for_makers(path, content))
    }


def _unused_stubs(files: dict[str, bytes]) -> set[str]:
    """Our own code nearly always goes straight to a module's unit."""
    stubs = {
        folder + name.replace(".", "/") + ".mpy": name.encode() + b"\0"
        for members in units.units().values()
        for name in members
        for folder in ("", "lib/")
        if not name.startswith(_FOR_MAKERS)
    }
    code = b"".join(content for path, content in files.items() if path not in stubs)
    return {path for path, name in stubs.items() if name not in code}
