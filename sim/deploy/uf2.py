"""UF2 files, which an RP2's loader writes into its flash."""

import struct
from dataclasses import dataclass
from pathlib import Path

import folder2uf2

from sim.errors import BadInput

SECTOR = 4096
_FLASH = 0x10000000  # its address
_MOST_FLASH = 16 << 20
_PAYLOAD = 256  # bytes in a block
_BLOCK_COUNT = struct.Struct("<24xI")  # in a block's header
_ERASED = b"\xff"


@dataclass(frozen=True)
class Uf2:
    family: int
    flash: bytes  # from its start; what the file leaves out is erased


def read_uf2(path: Path) -> Uf2:
    """Return what the file writes into a flash, or raise BadInput."""
    try:
        if path.stat().st_size > 2 * _MOST_FLASH or not path.is_file():
            raise ValueError(f"it must be a file of at most {2 * _MOST_FLASH >> 20} MB")
        blocks, family = folder2uf2.read_uf2(path)
        # The library does not notice a file that is cut off between two blocks.
        if not blocks or len(blocks) < _BLOCK_COUNT.unpack_from(path.read_bytes())[0]:
            raise ValueError("it is cut short")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except ValueError as error:
        cause = str(error).removeprefix(str(path)).lstrip(": ")
        raise BadInput(f"{path}: not a whole UF2 file ({cause}); download it again") from error
    flash = bytearray()
    for address, data in blocks:
        at = address - _FLASH
        if not 0 <= at < _MOST_FLASH:
            raise BadInput(f"{path}: not CircuitPython for an RP2040 or RP2350")
        flash += _ERASED * (at - len(flash))
        flash[at : at + len(data)] = data
    return Uf2(family or 0, bytes(flash))


def write_uf2(path: Path, family: int, parts: dict[int, bytes]) -> None:
    """Each part by its place in the flash, which begins a sector.

    The RP2040's loader erases a sector at every sixteenth block, whatever its address. So each
    part is padded to whole sectors, or the next would lose some of what had just been written.
    """
    blocks = []
    for start, part in sorted(parts.items()):
        padded = part + _ERASED * (-len(part) % SECTOR)
        for at in range(0, len(padded), _PAYLOAD):
            blocks.append((_FLASH + start + at, padded[at : at + _PAYLOAD]))
    folder2uf2.write_uf2_blocks(path, blocks, family)
