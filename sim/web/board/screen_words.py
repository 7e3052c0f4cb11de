"""The words on the screen, noted as the firmware draws them, for screen readers."""

from __future__ import annotations

from ui.canvas import Canvas
from ui.font import width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_INK_ROWS = 7
runs: list[tuple[int, int, int, str]] = []  # the top, the left, the scale and the text of each


def _text(text: str, x: int, y: int, ink: int = 1) -> None:
    if text and (y, x, 1, text) not in runs:
        runs.append((y, x, 1, text))


def _banner(text: str, y: int, middle: int = 64, scale: int = 2) -> None:
    runs.append((y, middle - width(text) * scale // 2, scale, text))


def _heading(label: Any) -> None:
    runs.append((0, label.x, 2, label.text))


def _fill(x: int, y: int, wide: int, high: int, ink: int = 1) -> None:
    for run in runs[:]:
        top, left, scale, text = run
        is_level = top - high < y < top + scale * _INK_ROWS
        if is_level and left - wide < x < left + scale * width(text):
            runs.remove(run)


def _watch(name: str, note: Callable[..., None]) -> None:
    draw = getattr(Canvas, name)

    def watched(canvas: Canvas, *arguments: Any, **named: Any) -> Any:
        note(*arguments, **named)
        return draw(canvas, *arguments, **named)

    setattr(Canvas, name, watched)


_watch("text", _text)
_watch("banner", _banner)
_watch("heading", _heading)
_watch("fill", _fill)
_watch("clear", runs.clear)
