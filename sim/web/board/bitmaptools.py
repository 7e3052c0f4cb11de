"""CircuitPython's bitmaptools, pixel for pixel, on MicroPython's framebuf."""

from __future__ import annotations

from framebuf import MONO_HLSB, MONO_HMSB, FrameBuffer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from sim.web.board.displayio import Bitmap

_scratch = bytearray(2048)  # as large as the largest bitmap, which is the font's
_parts: dict[int, FrameBuffer] = {}  # views of it, by size: making one costs more than a glyph


def fill_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bitmap.fill_rect(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1), value)


def blit(
    bitmap: Bitmap,
    source: Bitmap,
    x: int,
    y: int,
    *,
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    skip_source_index: int | None = None,
) -> None:
    wide, high = x2 - x1, y2 - y1
    if wide > 0 and high > 0:
        size = wide << 8 | high
        if (part := _parts.get(size)) is None:
            part = _parts[size] = FrameBuffer(_scratch, wide, high, MONO_HLSB)
        part.blit(source, -x1, -y1)
        bitmap.blit(part, x, y, -1 if skip_source_index is None else skip_source_index)


def draw_line(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    """Walk up the longer axis, as a board does. framebuf's own line rounds otherwise."""
    is_steep = abs(y2 - y1) > abs(x2 - x1)
    if is_steep:
        x1, y1, x2, y2 = y1, x1, y2, x2
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    run, rise, step, pixel = x2 - x1, abs(y2 - y1), 1 if y2 > y1 else -1, bitmap.pixel
    error, y = run // 2, y1
    for x in range(x1, x2 + 1):
        pixel(y if is_steep else x, x if is_steep else y, value)
        error -= rise
        if error < 0:
            error, y = error + run, y + step


def readinto(bitmap: Bitmap, file: BinaryIO, bits_per_pixel: int) -> None:
    """Read rows in which a byte's lowest bit is leftmost."""
    rows = bytearray(file.read(bitmap.width // 8 * bitmap.height))
    bitmap.blit(FrameBuffer(rows, bitmap.width, bitmap.height, MONO_HMSB), 0, 0)
