"""The words on the screen, noted as the firmware draws them, and any that cannot be read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from sim.handheld.hardware.oled import HEIGHT, WIDTH

_ICONS = "⚀⚁⚂⚃⚄⚅✈✈"
_SPELLING = dict(enumerate(_ICONS, 1)) | {
    0x00: "◎",
    0x09: "▼",
    0x0E: "[A]",
    0x0F: "[B]",
    0x10: "^",
    0x11: "v",
    0x12: "<",
    0x13: ">",
    0x14: "*",
    0x15: "bone ",
    0x16: "mustache ",
    0x17: "O",
    0x18: "_",
    0x19: "°",
    0x1A: "→",
    0x1B: "✓",
    0x1C: "□",
    0x7F: "★",
}
_POINTER = "\x14"
_INK_ROWS = 7  # only descenders reach the eighth


@dataclass(frozen=True, order=True)
class Run:
    """One piece of text, and the rectangle that it covers."""

    y: int
    x: int
    wide: int
    high: int
    text: str

    def meets(self, x: int, y: int, wide: int, high: int) -> bool:
        return (
            x < self.x + self.wide
            and self.x < x + wide
            and y < self.y + self.high
            and self.y < y + high
        )


class Transcript:
    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.flaws: list[str] = []  # text that left the screen, or landed on other text
        self._aside: tuple[object, list[Run]] = None, []  # a copy of the screen, and its words

    def watch(self, canvas_class: type, measure: Callable[[str], int]) -> None:
        """Note each call of these methods of the firmware's Canvas, then let it happen."""

        def text(text: str, x: int, y: int, ink: int = 1) -> None:
            self._add(Run(y, x, measure(text), _INK_ROWS, text))

        def banner(text: str, y: int, middle: int = WIDTH // 2, scale: int = 2) -> None:
            wide = measure(text) * scale
            self._add(Run(y, middle - wide // 2, wide, scale * _INK_ROWS, text))

        def heading(label: Any) -> None:
            self._add(Run(0, label.x, 2 * measure(label.text), 2 * _INK_ROWS, label.text))

        def fill(x: int, y: int, wide: int, high: int, ink: int = 1) -> None:
            self.runs = [run for run in self.runs if not run.meets(x, y, wide, high)]

        def clear() -> None:
            self.runs = []

        for note in (text, banner, heading, fill, clear):
            _watch_method(canvas_class, note)

    def copy(self, to: Any, source: Any) -> None:
        """Put the screen's words aside, or bring them back, when that is done to its pixels."""
        if source is self._aside[0]:
            self.runs = list(self._aside[1])
        elif (to.width, to.height) == (WIDTH, HEIGHT):
            self._aside = to, list(self.runs)

    def lines(self) -> list[str]:
        rows: dict[int, list[str]] = {}
        for run in sorted(self.runs):
            rows.setdefault(run.y, []).append(run.text.translate(_SPELLING))
        return ["  ".join(row).replace("*  ", "* ") for row in rows.values()]

    def selected(self) -> str | None:
        """Return the label at the pointer, or None if there is no pointer."""
        for pointer in self.runs:
            if pointer.text == _POINTER:
                beside = [run for run in self.runs if run.y == pointer.y and run.x > pointer.x]
                return min(beside).text.translate(_SPELLING).strip() if beside else ""
        return None

    def _add(self, run: Run) -> None:
        if not run.text:
            return
        if run.x < 0 or run.y < 0 or run.x + run.wide > WIDTH or run.y + run.high >= HEIGHT:
            self.flaws.append(f"{run.text!r} leaves the screen")
        self.runs = [old for old in self.runs if old != run]
        for old in self.runs:
            if old.meets(run.x, run.y, run.wide, run.high):
                self.flaws.append(f"{run.text!r} is written over {old.text!r}")
        self.runs.append(run)


def _watch_method(owner: type, note: Callable[..., None]) -> None:
    method = getattr(owner, note.__name__)

    @wraps(method)
    def watched(instance: Any, *arguments: Any, **named: Any) -> Any:
        note(*arguments, **named)
        return method(instance, *arguments, **named)

    setattr(owner, note.__name__, watched)
