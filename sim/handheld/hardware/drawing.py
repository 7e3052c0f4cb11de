"""`bitmaptools` as a board has it. Blinka's forgives bad bounds, and draws lines otherwise."""

import os
from collections.abc import Callable
from typing import Any

os.environ.setdefault("BLINKA_OS_AGNOSTIC", "1")  # or Blinka looks for a board, and warns
os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")  # or it stops to offer packages

import bitmaptools  # noqa: E402


class BitmapTools:
    """The module's functions. With `draws` off it only checks and counts calls, for speed."""

    readinto = staticmethod(bitmaptools.readinto)

    def __init__(self, draws: bool, on_copy: Callable[[Any, Any], None] = lambda *_: None) -> None:
        """Make the tools. `on_copy(to, source)` is called when one whole bitmap fills another."""
        self.draws, self._on_copy = draws, on_copy
        self.calls = 0
        if not draws:
            self.readinto = lambda *arguments: None

    def fill_region(self, bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        self.calls += 1
        _check_within(bitmap, x1, y1)
        _check_within(bitmap, x2, y2)
        if self.draws:
            bitmaptools.fill_region(
                bitmap, min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2), value
            )

    def blit(self, bitmap: Any, source: Any, x: int, y: int, **corners: Any) -> None:
        self.calls += 1
        _check_within(bitmap, x, y)
        _check_within(source, corners["x1"], corners["y1"])
        _check_within(source, corners["x2"], corners["y2"])
        size = corners["x2"] - corners["x1"], corners["y2"] - corners["y1"]
        if size == (bitmap.width, bitmap.height) == (source.width, source.height):
            self._on_copy(bitmap, source)
        if self.draws:
            bitmaptools.blit(bitmap, source, x, y, **corners)

    def draw_line(self, bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        self.calls += 1
        if self.draws:
            for x, y in line_pixels(x1, y1, x2, y2):
                if 0 <= x < bitmap.width and 0 <= y < bitmap.height:
                    bitmap[x, y] = value


def line_pixels(x1: int, y1: int, x2: int, y2: int) -> list[tuple[int, int]]:
    """List a line's pixels as a board draws them: up the longer axis, halves rounding back."""
    if abs(y2 - y1) > abs(x2 - x1):
        return [(x, y) for y, x in line_pixels(y1, x1, y2, x2)]
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    run, rise, sign = max(1, x2 - x1), abs(y2 - y1), 1 if y2 > y1 else -1
    return [
        (x1 + step, y1 - sign * ((run // 2 - step * rise) // run)) for step in range(x2 - x1 + 1)
    ]


def _check_within(bitmap: Any, x: int, y: int) -> None:
    if not 0 <= x <= bitmap.width:
        raise ValueError(f"x must be 0-{bitmap.width}")
    if not 0 <= y <= bitmap.height:
        raise ValueError(f"y must be 0-{bitmap.height}")
