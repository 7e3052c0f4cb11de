"""The store on the serial port, for `tallyho export` and `tallyho backup`."""

from __future__ import annotations

from binascii import crc32, hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Sector

BEGIN, END = "TALLYHO STORE", "TALLYHO END"
CHECK = "TALLYHO CRC"
_CHUNK = 64


def checksum(flash: Sector) -> str:
    crc = 0
    for at in range(0, len(flash), _CHUNK):
        crc = crc32(flash[at : at + _CHUNK], crc)
    return hexlify(crc.to_bytes(4, "big")).decode()


def print_store(flash: Sector) -> None:
    print(CHECK, checksum(flash))
    print(BEGIN)
    for at in range(0, len(flash), _CHUNK):
        print(hexlify(flash[at : at + _CHUNK]).decode())
    print(END)
