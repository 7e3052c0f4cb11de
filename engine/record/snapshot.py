"""The statement that stands for a match's lost early history: its state, packed, in hex."""

from __future__ import annotations

from binascii import hexlify, unhexlify

from engine import Refused
from engine.packing import pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.record.notation import Notation

KEYWORD = "snapshot"
_PRIME = 4194301  # under 2**22, which leaves the checksum room for a byte


def write(notation: Notation) -> str:
    packed = pack(notation.state.pack())
    return f"{KEYWORD} {hexlify(packed).decode()} {_checksum(notation, packed)}"


def read(notation: Notation, words: list[str]) -> None:
    """Put the notation's state where the snapshot says."""
    try:
        digits, checksum = words
        packed = unhexlify(digits)
    except ValueError:
        raise Refused(f"write it as exported: {KEYWORD} HEX CHECKSUM")
    if checksum.lower() != _checksum(notation, packed):
        raise Refused("the snapshot was edited, or made with another header or card")
    notation.state.unpack(unpack(packed))


def _checksum(notation: Notation, packed: bytes) -> str:
    total = 1
    for byte in notation.state.setup.game.encode() + pack(notation.fingerprint()) + packed:
        total = (total * 251 + byte) % _PRIME
    return f"{total:06x}"
