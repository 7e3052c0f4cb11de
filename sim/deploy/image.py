"""CircuitPython and a CIRCUITPY drive with Tallyho on it, as one UF2."""

import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import folder2uf2

from boards.flash_file import SPARE_FILE
from sim.deploy import circuitpython
from sim.deploy.circuitpython import OLDEST_SUPPORTED, Version, download_page, spelt
from sim.deploy.drive import install
from sim.deploy.handhelds import BUILDS, Build, Handheld
from sim.deploy.refusals import refusal
from sim.deploy.small_drive import SMALL_DRIVE, is_small
from sim.deploy.spare_file import blank_spare
from sim.deploy.uf2 import read_uf2, write_uf2
from sim.errors import BadInput
from sim.output import replacing

# So that the same files make the same image.
_VOLUME_ID, _DATE = 0x7A11_7A11, (2020, 1, 1, 12, 0, 0, 0, 0, -1)
_LABEL, _LABEL_AT = b"CIRCUITPY  ", 43  # in the boot sector


@dataclass(frozen=True)
class Firmware:
    flash: bytes
    board_id: str
    version: Version

    @property
    def build(self) -> Build:
        return BUILDS[self.board_id]


def read_firmware(path: Path, handheld: Handheld) -> Firmware:
    """Read a UF2. Raise BadInput unless it is CircuitPython for this handheld, and new enough."""
    uf2 = read_uf2(path)
    found = circuitpython.of_firmware(uf2.flash)
    blanks = {"handheld": handheld.name, "page": download_page(handheld.board_ids[0])}
    if not found.version:
        raise refusal(path, "other_program", **blanks)
    if found.board_id not in handheld.board_ids or uf2.family != BUILDS[found.board_id].family:
        is_told = found.title and found.title != BUILDS[handheld.board_ids[0]].title
        reason = "named_board" if is_told else "other_board"
        raise refusal(path, reason, title=found.title, **blanks)
    if found.version < OLDEST_SUPPORTED:
        version, oldest = spelt(found.version), spelt(OLDEST_SUPPORTED)
        raise refusal(path, "too_old", version=version, oldest=oldest, **blanks)
    if len(uf2.flash) > BUILDS[found.board_id].saves_at:
        raise refusal(path, "reaches_saves", **blanks)
    return Firmware(uf2.flash, found.board_id, found.version)


def write_image(
    path: Path,
    firmware: Firmware,
    ours: dict[str, bytes],
    theirs: dict[str, bytes],
    wiring: str | None,
) -> int:
    """Write CircuitPython and a drive as one UF2. Return the bytes left free on the drive."""
    build = firmware.build
    volume = drive_volume(str(path), firmware.board_id, ours, theirs, wiring)
    with replacing(path) as draft:
        write_uf2(draft, build.family, {0: firmware.flash, build.drive_at: volume})
    return build.drive_bytes - len(volume)


def drive_volume(
    title: str, board_id: str, ours: dict[str, bytes], theirs: dict[str, bytes], wiring: str | None
) -> bytes:
    """Return a drive with `ours` deployed beside the owner's files. An error calls it `title`."""
    build = BUILDS[board_id]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in theirs.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_bytes(content)
        try:
            install(ours, folder, wiring, is_small=is_small(board_id))
        except BadInput as fault:
            raise BadInput(str(fault).replace(name, title)) from fault
        (folder / SPARE_FILE).unlink()  # it was sized for a folder, and not for this drive
        spare = blank_spare(build.drive_bytes - len(volume_of(folder, build.drive_bytes)))
        if not spare:
            raise BadInput(f"these files leave this board's drive no room for {SPARE_FILE}")
        (folder / SPARE_FILE).write_bytes(spare)
        return volume_of(folder, build.drive_bytes)


def volume_of(folder: Path, size: int) -> bytes:
    """Return a drive with this folder's files, as CircuitPython formats one, as far as is used."""
    date = time.mktime(_DATE)  # FAT keeps local times, so it is noon in whatever zone this is
    for path in folder.rglob("*"):
        os.utime(path, (date, date))
    geometry = folder2uf2.Geometry(size // folder2uf2.SECTOR)
    if size <= SMALL_DRIVE:
        _shorten_root(geometry)
    fat = folder2uf2.FatBuilder(geometry, volume_id=_VOLUME_ID, build_ts=date)
    try:
        fat.layout(folder2uf2.build_tree(folder, build_ts=date))
    except ValueError:
        raise BadInput(f"these files do not fit this board's drive of {size >> 10} KB") from None
    fat.image[_LABEL_AT : _LABEL_AT + len(_LABEL)] = _LABEL  # checkers want it here too
    return bytes(fat.image[: fat.used_bytes()])


def _shorten_root(geometry: folder2uf2.Geometry) -> None:
    """Make room for 128 names at the root, and not 512, which gives the files 12 KB more."""
    spared = geometry.rootdir_sectors * 3 // 4
    geometry.root_entries //= 4
    geometry.rootdir_sectors -= spared
    geometry.data_start -= spared
    geometry.cluster_count += spared // geometry.sectors_per_cluster
