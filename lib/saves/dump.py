"""The store on the serial port, for `tallyho export`."""

from __future__ import annotations

from binascii import hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Sector

BEGIN, END = "TALLYHO STORE", "TALLYHO END"


def print_store(flash: Sector) -> None:
    print(BEGIN)
    for at in range(0, len(flash), 64):
        print(hexlify(flash[at : at + 64]).decode())
    print(END)
