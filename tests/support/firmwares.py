"""Stand-ins for CircuitPython's UF2 files, good and bad."""

import struct

RP2040, RP2350, FLASH = 0xE48BFF56, 0xE48BFF59, 0x10000000
PICO = ("raspberry_pi_pico", "Raspberry Pi Pico", RP2040)
PICO_2 = ("raspberry_pi_pico2", "Raspberry Pi Pico 2", RP2350)
PICO_W = ("raspberry_pi_pico_w", "Raspberry Pi Pico W", RP2040)


def firmware(board_id, title, family, version="10.0.3", blocks=35):
    """A UF2 that ends part of the way into a sector, as real ones do, and what it holds."""
    text = f"\0{board_id}\0Adafruit CircuitPython {version} on 2025-10-17; {title} with rp2\0"
    flash = (b"\xa5" * 200 + text.encode()).ljust(256 * blocks, b"\x5a")
    uf2 = b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, FLASH + 256 * n, 256, n, blocks, family)
        + flash[256 * n : 256 * n + 256].ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for n in range(blocks)
    )
    return uf2, flash


GOOD = firmware(*PICO)[0]
WRONG = {
    "another board, the Raspberry Pi Pico W": firmware(*PICO_W)[0],
    "another board, the Raspberry Pi Pico 2": firmware(*PICO_2)[0],
    "another board, the Feather": firmware("feather", "Feather", RP2040)[0],
    "another board, not pico": firmware(*PICO[:2], RP2350)[0],
    "9.2.4 is too old: Tallyho needs 9.2.5": firmware(*PICO, version="9.2.4")[0],
    "this is not CircuitPython": GOOD.replace(b"Circuit", b"  Micro"),
    "reaches the saves": firmware(*PICO, blocks=4081)[0],
    "cut short": GOOD[:-512],
    "download it again": GOOD[:-100],
    "block 1 has a bad UF2 magic": GOOD[:512] + bytes(512) + GOOD[1024:],
    "not a whole UF2 file": b"<html>",
    "it is cut short": b"",
    "mixes family ids 0xe48bff56 and 0xe48bff59": GOOD + firmware(*PICO_2)[0],
    "not CircuitPython for an RP2040": GOOD[:12] + bytes(4) + GOOD[16:],
}
