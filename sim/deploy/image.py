"""CircuitPython and a CIRCUITPY drive with Tallyho on it, as one UF2."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import folder2uf2

from boards.flash_file import SPARE_FILE
from sim.deploy import circuitpython
from sim.deploy.circuitpython import OLDEST_SUPPORTED, Version, download_page, spelt
from sim.deploy.drive import install
from sim.deploy.handhelds import BUILDS, Build, Handheld
from sim.deploy.small_drive import SMALL_DRIVE, is_small
from sim.deploy.spare_file import blank_spare
from sim.deploy.uf2 import read_uf2, write_uf2
from sim.errors import BadInput
from sim.output import replacing

# So that the same files make the same image.
_VOLUME_ID, _DATE = 0x7A11_7A11, 1_577_880_000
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
    """Raises BadInput unless it is CircuitPython, for this handheld, and new enough."""
    uf2 = read_uf2(path)
    found = circuitpython.of_firmware(uf2.flash)
    advice = f"take the .uf2 from {download_page(handheld.board_ids[0])}"
    if not found.version:
        raise BadInput(f"{path}: this is not CircuitPython; {advice}")
    if found.board_id not in handheld.board_ids or uf2.family != BUILDS[found.board_id].family:
        is_told = found.title and found.title != BUILDS[handheld.board_ids[0]].title
        other = f"another board, the {found.title}" if is_told else "another board"
        raise BadInput(f"{path}: this is CircuitPython for {other}, not {handheld.name}; {advice}")
    if found.version < OLDEST_SUPPORTED:
        raise BadInput(
            f"{path}: CircuitPython {spelt(found.version)} is too old: Tallyho needs "
            f"{spelt(OLDEST_SUPPORTED)} or later; {advice}"
        )
    if len(uf2.flash) > BUILDS[found.board_id].saves_at:
        raise BadInput(f"{path}: it holds more than CircuitPython, and reaches the saves; {advice}")
    return Firmware(uf2.flash, found.board_id, found.version)


def write_image(
    path: Path,
    firmware: Firmware,
    ours: dict[str, bytes],
    theirs: dict[str, bytes],
    wiring: str | None,
) -> int:
    """`ours` go on as a deploy would put them, beside the owner's. Return the bytes left free."""
    build = firmware.build
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in theirs.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_bytes(content)
        try:
            install(ours, folder, wiring, is_small=is_small(firmware.board_id))
        except BadInput as fault:
            raise BadInput(str(fault).replace(name, str(path))) from fault
        (folder / SPARE_FILE).unlink()  # it was sized for a folder, and not for this drive
        spare = blank_spare(build.drive_bytes - len(volume_of(folder, build.drive_bytes)))
        if not spare:
            raise BadInput(f"these files leave this board's drive no room for {SPARE_FILE}")
        (folder / SPARE_FILE).write_bytes(spare)
        volume = volume_of(folder, build.drive_bytes)
    with replacing(path) as draft:
        write_uf2(draft, build.family, {0: firmware.flash, build.drive_at: volume})
    return build.drive_bytes - len(volume)


def volume_of(folder: Path, size: int) -> bytes:
    """Return a drive with this folder's files, as CircuitPython formats one, as far as is used."""
    for path in folder.rglob("*"):
        os.utime(path, (_DATE, _DATE))
    geometry = folder2uf2.Geometry(size // folder2uf2.SECTOR)
    if size <= SMALL_DRIVE:
        _shorten_root(geometry)
    fat = folder2uf2.FatBuilder(geometry, volume_id=_VOLUME_ID, build_ts=_DATE)
    try:
        fat.layout(folder2uf2.build_tree(folder, build_ts=_DATE))
    except ValueError:
        raise BadInput(f"these files do not fit this board's drive of {size >> 10} KB") from None
    fat.image[_LABEL_AT : _LABEL_AT + len(_LABEL)] = _LABEL  # checkers want it here too
    return bytes(fat.image[: fat.used_bytes()])


def _shorten_root(geometry: folder2uf2.Geometry) -> None:
    """Room for 128 names at the root, and not 512, gives the files 12 KB more."""
    spared = geometry.rootdir_sectors * 3 // 4
    geometry.root_entries //= 4
    geometry.rootdir_sectors -= spared
    geometry.data_start -= spared
    geometry.cluster_count += spared // geometry.sectors_per_cluster
