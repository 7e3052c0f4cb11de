"""The budgets, and a measured figure beside its own."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Budget:
    title: str
    unit: str
    must: float
    aim: float | None


BUDGETS = {
    "heap": Budget("Heap needed, any game, compiling included", "KB", 128, 80),
    "engine_heap": Budget("Heap kept by the engine with one match", "KB", 32, 16),
    "growth": Budget("Heap growth over 1,000 keys, the log aside", "bytes", 0, None),
    "cursor": Budget("Cursor move, press to last pixel, median", "ms", 45, 15),
    "first_pixel": Budget("Press to first pixel, 95 keys in 100", "ms", 150, 50),
    "screen": Budget("New screen, press to last pixel, median", "ms", 150, 60),
    "move_4": Budget("Move with all calls, 4 fighters", "ms", 20, 5),
    "move_8": Budget("Move with all calls, 8 fighters", "ms", 40, 5),
    "undo": Budget("Undo, at any length of match", "ms", 400, 100),
    "boot": Budget("code.py to the home screen", "ms", 2000, 1000),
    "opening": Budget("Opening a game", "ms", 2000, 1000),
    "resume": Budget("Resuming a 30-round match, beyond opening its game", "ms", 2000, 500),
    "decision": Budget("Computer pilot's decision", "ms", 1500, 300),
    "drift": Budget("Position error after 100 moves", "mm", 0.2, 0.05),
}


@dataclass(frozen=True)
class Figure:
    name: str  # a key of BUDGETS
    value: float
    detail: str = ""
    references: dict[str, float] = field(default_factory=dict)  # their times, by name

    @property
    def budget(self) -> Budget:
        return BUDGETS[self.name]

    @property
    def verdict(self) -> str:
        if self.value > self.budget.must:
            return "missed"
        return "met" if self.budget.aim is None or self.value > self.budget.aim else "met, aim too"

    @property
    def ratios(self) -> dict[str, float]:
        return {name: self.value / time for name, time in self.references.items()}

    def as_json(self) -> dict[str, Any]:
        measured = {"value": self.value, "verdict": self.verdict, "detail": self.detail}
        return vars(self.budget) | measured | {"references": self.references, "ratios": self.ratios}


def number(value: float) -> str:
    """As many digits as mean something."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{float(f'{value:.3g}'):g}"


def worst(name: str, values: dict[str, float], detail: str = "") -> list[Figure]:
    """The greatest of several cases, with each of them as its detail."""
    cases = [f"{case} {number(value)}" for case, value in values.items()]
    listed = "; ".join(filter(None, [", ".join(cases), detail]))
    return [Figure(name, max(values.values()), listed)] if values else []
