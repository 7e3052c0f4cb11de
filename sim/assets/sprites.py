"""Packs the radar's drawings, sim/assets/sprites.txt, into the file that it reads."""

from sim.entry import ROOT

SOURCE = ROOT / "sim" / "assets" / "sprites.txt"
TARGET = ROOT / "lib" / "data" / "sprites.bin"
_WIDTH = 128

Drawing = list[str]


def packed_sprites() -> bytes:
    """Return rows of bits, low bit leftmost: the friends, the foes, then two rows of HP pips."""
    rows = []
    for band in SOURCE.read_text(encoding="ascii").split("\n\n")[1:]:
        drawings = [list(rows) for rows in zip(*map(str.split, band.splitlines()), strict=True)]
        sprites = _every_heading(*drawings[:3]) + drawings[3:]
        rows += ["".join(parts) for parts in zip(*sprites, strict=True)]
    rows += ["#." * (_WIDTH // 2)] * 2
    return b"".join(
        sum(1 << x for x, pixel in enumerate(row) if pixel == "#").to_bytes(_WIDTH // 8, "little")
        for row in rows
    )


def _every_heading(upright: Drawing, leaning: Drawing, diagonal: Drawing) -> list[Drawing]:
    """Return a plane at sixteen headings, clockwise from the one that points right."""
    sprites = [upright, leaning, diagonal, _turned([row[::-1] for row in leaning])]
    for _ in range(16):
        sprites.append(_turned(sprites[-4]))
    return sprites[4:]


def _turned(drawing: Drawing) -> Drawing:
    return ["".join(column) for column in zip(*reversed(drawing), strict=True)]
