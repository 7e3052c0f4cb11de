"""Packs the font's drawing, sim/assets/font.txt, into the file that lib/ui/font.py reads."""

from sim.entry import ROOT

SOURCE = ROOT / "sim" / "assets" / "font.txt"
TARGET = ROOT / "lib" / "data" / "font.bin"


def packed_font() -> bytes:
    """Return the contents of font.bin.

    It has 128 advances, then 8 rows of a byte for each glyph (low bit leftmost), then their
    inverse.
    """
    advances = bytearray(128)
    rows = [bytearray(128) for _ in range(8)]
    for line in SOURCE.read_text(encoding="ascii").partition("\n\n")[2].splitlines():
        name, *drawing = line.split()
        code = ord(name) if len(name) == 1 else int(name[1:], 16)
        advances[code] = len(drawing[0]) + 1
        for row, pixels in zip(rows, drawing, strict=False):
            row[code] = sum(1 << x for x, pixel in enumerate(pixels) if pixel == "#")
    sheet = b"".join(rows)
    return bytes(advances) + sheet + bytes(byte ^ 0xFF for byte in sheet)
