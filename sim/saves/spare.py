"""The past stores that a saves.bin keeps."""

from itertools import pairwise
from pathlib import Path

from boards.flash_file import SECTOR, SPARE_FILE
from saves.spare import BLOCK, COPY, find_heads, is_ours, read_copy
from sim.handheld.flash import FILE_NAME, Flash


def kept_stores(folder: Path, current: bytes | None = None) -> list[bytes]:
    """Return each store as it was just before an erase, oldest first, and never the current one.

    `folder` is a drive, or a state folder, whose flash.bin is then `current`. An erase that was
    undone left a copy of a store that then went on: such a copy is left out, as blank ones are.
    A store may hold another program's data, and a restore may bring back matches seen before.
    """
    stores = []
    if (folder / SPARE_FILE).is_file():
        with (folder / SPARE_FILE).open("rb") as file:
            heads, image = find_heads(file), bytearray(SECTOR)
            for number in sorted({number for number, _, _ in heads}):
                if read_copy(file, heads, number, image) and image.strip(b"\xff"):
                    stores.append(bytes(image))
    stores.append(Flash(folder / FILE_NAME).image if current is None else current)
    return [one for one, later in pairwise(stores) if not later.startswith(one.rstrip(b"\xff"))]


def is_damaged(folder: Path) -> bool:
    """Return whether its saves.bin has lost a copy, other than the oldest giving way."""
    if not (folder / SPARE_FILE).is_file():
        return False
    with (folder / SPARE_FILE).open("rb") as file:
        heads, image = find_heads(file), bytearray(SECTOR)
        numbers = {number for number, _, kind in heads if kind == COPY}
        whole = {number for number in numbers if read_copy(file, heads, number, image)}
        spoilt = {number for number, at, kind in heads if kind == COPY and not is_ours(file, at)}
        is_cut = file.seek(0, 2) % BLOCK != 0
    # A power cut can spoil a slot too. The next erase then takes its number, and the slot stays.
    oldest, newest = min(whole, default=0), max(whole, default=0)
    has_gap = not numbers.issuperset(range(oldest + 1, newest))
    return is_cut or has_gap or any(number >= oldest - 1 for number in spoilt - whole)
