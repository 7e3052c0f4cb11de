"""As strict about bounds as a board is. Its calls tell when the screen has come to rest."""

import chip
from displayio import Bitmap


def _check(bitmap, x, y):
    if not (0 <= x <= bitmap.width and 0 <= y <= bitmap.height):
        raise ValueError(f"{x}, {y} is out of bounds")


def fill_region(bitmap, x1, y1, x2, y2, value):
    chip.drawing_calls += 1
    _check(bitmap, x1, y1)
    _check(bitmap, x2, y2)
    bitmap.fill_rect(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1), value)


def blit(bitmap, source, x, y, *, x1=0, y1=0, x2=None, y2=None, skip_source_index=None):
    chip.drawing_calls += 1
    x2, y2 = source.width if x2 is None else x2, source.height if y2 is None else y2
    _check(bitmap, x, y)
    _check(source, x1, y1)
    _check(source, x2, y2)
    if x1 != x2 and y1 != y2:
        part = Bitmap(abs(x2 - x1), abs(y2 - y1), 2)
        part.blit(source, -min(x1, x2), -min(y1, y2))
        bitmap.blit(part, x, y, -1 if skip_source_index is None else skip_source_index)


def draw_line(bitmap, x1, y1, x2, y2, value):
    chip.drawing_calls += 1
    steep = abs(y2 - y1) > abs(x2 - x1)
    if steep:
        x1, y1, x2, y2 = y1, x1, y2, x2
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    error, y = (x2 - x1) // 2, y1
    for x in range(x1, x2 + 1):
        bitmap.pixel(y if steep else x, x if steep else y, value)
        error -= abs(y2 - y1)
        if error < 0:
            error, y = error + x2 - x1, y + (1 if y2 > y1 else -1)


def readinto(bitmap, file, bits_per_pixel):
    """In the file, a byte's lowest bit is leftmost."""
    for y in range(bitmap.height):
        row = file.read(bitmap.width // 8)
        for x in range(bitmap.width):
            bitmap.pixel(x, y, row[x >> 3] >> (x & 7) & 1)
