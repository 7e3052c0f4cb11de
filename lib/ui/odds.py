"""Odds as a picture."""

from __future__ import annotations

from engine import pilots
from ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ui.canvas import Canvas

_TALLEST = 15


def percent(ways: int, total: int) -> str:
    """One that rounds to nothing or to certainty, but is neither, says so."""
    if 0 < ways * 200 < total:
        return "<1%"
    return ">99%" if 0 < (total - ways) * 200 <= total else f"{pilots.percent(ways, total)}%"


def draw_histogram(canvas: Canvas, x: int, y: int, ways: Sequence[int], edge: int = WIDTH) -> None:
    """A bar for each amount of damage, hollow for none, from x to the edge; 24 rows."""
    pitch, most = min(14, (edge - x) // len(ways)), max(ways)
    for damage, count in enumerate(ways):
        left, height = x + damage * pitch, max(1, count * _TALLEST // most)
        draw = canvas.frame if not damage and height > 2 else canvas.fill
        draw(left, y + _TALLEST - height, pitch - 2, height)
        canvas.centre(str(damage), y + _TALLEST + 1, left + pitch // 2 - 1)
