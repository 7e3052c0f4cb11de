"""UF2 files, which an RP2's loader writes into its flash."""

import struct
from dataclasses import dataclass
from pathlib import Path

import folder2uf2

from sim.deploy.refusals import refusal
from sim.errors import BadInput

SECTOR = 4096
FLASH = 0x10000000  # its address
MOST_FLASH = 16 << 20
_PAYLOAD = 256  # bytes in a block
_BLOCK = struct.Struct("<8s3I4x2I480s")  # magic, flags, address, size, blocks in all, family, data
_MAGIC, _HAS_FAMILY = b"UF2\nWQ]\x9e", 0x2000
_ERASED = b"\xff"


@dataclass(frozen=True)
class Uf2:
    family: int
    flash: bytes  # from its start; what the file leaves out is erased


def read_uf2(path: Path) -> Uf2:
    """Return what the file writes into a flash, or raise BadInput."""
    blocks, family = _read_blocks(path)
    flash = bytearray()
    for address, data in blocks:
        at = address - FLASH
        if not 0 <= at < MOST_FLASH:
            raise refusal(path, "other_chip")
        flash += _ERASED * (at - len(flash))
        flash[at : at + len(data)] = data
    return Uf2(family, bytes(flash))


def _read_blocks(path: Path) -> tuple[list[tuple[int, bytes]], int]:
    """Return each block's address and data, and the family of chips that they are for."""
    try:
        if path.stat().st_size > 2 * MOST_FLASH or not path.is_file():
            raise refusal(path, "too_large", megabytes=2 * MOST_FLASH >> 20)
        content = path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(content) % _BLOCK.size:
        raise refusal(path, "part_block")
    blocks: list[tuple[int, bytes]] = []
    family, promised = None, 1
    for magic, flags, address, size, count, own_family, data in _BLOCK.iter_unpack(content):
        if magic != _MAGIC:
            raise refusal(path, "bad_block", number=len(blocks))
        if flags & _HAS_FAMILY:
            if family not in (None, own_family):
                first, second = f"{family:08x}", f"{own_family:08x}"
                raise refusal(path, "two_families", first=first, second=second)
            family = own_family
        promised = promised if blocks else count
        blocks.append((address, data[:size]))
    if len(blocks) < promised:
        raise refusal(path, "cut_short")
    return blocks, family or 0


def write_uf2(path: Path, family: int, parts: dict[int, bytes]) -> None:
    """Write a UF2. `parts` is keyed by each part's place in the flash, which begins a sector.

    The RP2040's loader erases a sector at every sixteenth block, whatever its address. So each
    part is padded to whole sectors, or the next would lose some of what had just been written.
    """
    blocks = []
    for start, part in sorted(parts.items()):
        padded = part + _ERASED * (-len(part) % SECTOR)
        for at in range(0, len(padded), _PAYLOAD):
            blocks.append((FLASH + start + at, padded[at : at + _PAYLOAD]))
    folder2uf2.write_uf2_blocks(path, blocks, family)
