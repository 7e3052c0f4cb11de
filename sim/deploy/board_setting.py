"""Whether TALLYHO_BOARD names a wiring file, and one that suits the board."""

import difflib
from pathlib import Path

from sim.compile.wiring import is_for_makers
from sim.deploy.handhelds import BUILDS, HANDHELDS, usual_wiring
from sim.entry import ROOT

_ANY_PICO = "raspberry_pi_pico"  # a board that we do not know may be a clone of it


def our_wirings() -> list[str]:
    return sorted(path.stem for path in (ROOT / "boards").glob("*.py") if _is_wiring(path))


def names_wiring(name: str, drive: Path | None) -> bool:
    """Return whether this is one of our wiring files, or a maker's own on this drive."""
    return name in our_wirings() or bool(drive and _is_wiring(drive / "boards" / f"{name}.py"))


def why_ignored(name: str, drive: Path | None) -> str | None:
    """Say why a board would ignore this TALLYHO_BOARD, or return None.

    With no drive to look at, any name but a near miss of ours may be a maker's own: see `doubt`.
    """
    if not name or names_wiring(name, drive):
        return None
    meant = _meant_by(name)
    if not (drive or meant):
        return None
    advice = f'is it "{meant}"?' if meant else f"ours are {', '.join(our_wirings())}"
    return f"there is no wiring file boards/{name}.py; {advice}"


def doubt(name: str, drive: Path | None, board_id: str) -> str | None:
    """Return a warning about a TALLYHO_BOARD that is odd but may be meant, or None."""
    setting, ours = f'TALLYHO_BOARD = "{name}"', our_wirings()
    if name and name not in ours and not drive and not _meant_by(name):
        return f"{setting} needs your own boards/{name}.py on the drive; ours are {', '.join(ours)}"
    if name not in ours or not board_id:
        return None
    usual = usual_wiring(board_id)
    if name in wirings_for(board_id if usual else _ANY_PICO):
        return None
    board = BUILDS[board_id].title if board_id in BUILDS else board_id
    advice = f'; remove that line, and it takes "{usual}"' if usual else ""
    return f"{setting} is another board's wiring, and this is a {board}{advice}"


def wirings_for(board_id: str) -> set[str]:
    """Return the names of our wiring files that are made for this board."""
    added = {one.wiring for one in HANDHELDS.values() if board_id in one.board_ids}
    return {name for name in (*added, usual_wiring(board_id)) if name}


def _meant_by(name: str) -> str | None:
    """Return our wiring that this name resembles: by its file, its `--board` or its board's id."""
    known = {wiring: wiring for wiring in our_wirings()}
    for one in HANDHELDS.values():
        known[one.name] = one.wiring or usual_wiring(one.board_ids[0]) or ""
    bare = name.removeprefix("boards/").removesuffix(".py")
    alike = [other for other in known if abs(len(other) - len(bare)) < 2]
    close = difflib.get_close_matches(bare, alike, 1, 0.75)
    return known[close[0]] if close else usual_wiring(name) if name in BUILDS else None


def _is_wiring(path: Path) -> bool:
    try:
        return path.stem != "__init__" and is_for_makers("boards/", path.read_bytes())
    except (OSError, ValueError):  # or a name that no file can have
        return False
