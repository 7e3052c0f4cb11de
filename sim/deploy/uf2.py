"""UF2 files, which an RP2's loader writes into its flash."""

import struct
from dataclasses import dataclass
from pathlib import Path

import folder2uf2

from sim.errors import BadInput

SECTOR = 4096
_FLASH = 0x10000000  # its address
_MOST_FLASH = 16 << 20
_BLOCK, _PAYLOAD = 512, 256
_FORMAT = struct.Struct("<8s6I476s4s")
_START, _END = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_NOT_FOR_FLASH = 1
_ERASED = b"\xff"


@dataclass(frozen=True)
class Uf2:
    family: int
    flash: bytes  # from its start; what the file leaves out is erased


def read_uf2(path: Path) -> Uf2:
    try:
        with path.open("rb") as file:
            content = file.read(2 * _MOST_FLASH + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if not content.startswith(_START):
        raise BadInput(f"{path}: not a whole UF2 file: it does not begin as one")
    if len(content) % _BLOCK:
        raise BadInput(f"{path}: not a whole UF2 file: it is cut short; download it again")
    flash, families = bytearray(), set()
    for index, block in enumerate(_FORMAT.iter_unpack(content)):
        start, flags, address, size, _, count, family, data, end = block
        if (start, end) != (_START, _END) or size > len(data):
            raise BadInput(f"{path}: not a whole UF2 file: block {index} is damaged")
        if count * _BLOCK > len(content):
            raise BadInput(f"{path}: not a whole UF2 file: it is cut short; download it again")
        if flags & _NOT_FOR_FLASH:
            continue
        families.add(family)
        at = address - _FLASH
        if not 0 <= at < _MOST_FLASH or len(families) > 1:
            raise BadInput(f"{path}: not CircuitPython for an RP2040 or RP2350")
        flash += _ERASED * (at - len(flash))
        flash[at : at + size] = data[:size]
    return Uf2(families.pop() if families else 0, bytes(flash))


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
