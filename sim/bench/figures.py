"""Lists the budgets, and judges a measured figure against its budget."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Budget:
    title: str
    unit: str
    must: float | None  # None for a row that only informs
    aim: float | None


BUDGETS = {
    "heap": Budget("Heap for an evening", "KB", 140, 112),
    "growth": Budget("Heap growth over 1,000 keys, the log aside", "bytes", 0, None),
    "lost": Budget("Presses lost at one every 120 ms, as screens change", "%", 0, None),
    "cursor": Budget("Cursor move, press to last pixel, median", "ms", 14, 7),
    "first_pixel": Budget("Press to first pixel, 95 keys in 100", "ms", 70, 40),
    "screen": Budget("New screen, press to last pixel, median", "ms", 70, 36),
    "boot": Budget("code.py to the home screen", "ms", 600, 400),
    "home": Budget("From a match to the home screen", "ms", 700, 400),
    "opening": Budget("Opening a game", "ms", 700, 400),
    "undo": Budget("Undo, at any length of match", "ms", 200, 100),
    "full_store": Budget("Resuming a full store of eight jets", "ms", 3000, 1000),
    "large_card": Budget(
        "Opening a 64-space card with no coordinates, after the first time", "ms", 1500, 700
    ),
    "aces": Budget("Waiting for three aces' dials", "ms", 1500, 0),
    "move_4": Budget("Move with all calls, 4 fighters", "ms", 10, 5),
    "move_8": Budget("Move with all calls, 8 fighters", "ms", 15, 5),
    "drift": Budget("Position error after 100 moves", "mm", 0.2, 0.05),
    "cuts": Budget("Power cuts in an erase that lose anything", "cuts", 0, None),
    "awake": Budget("Processor awake while waiting for a key", "%", None, 5),
    "engine_heap": Budget("Heap kept by the engine with one match", "KB", None, None),
    "resume": Budget("Resuming a 30-round match, beyond opening its game", "ms", None, None),
    "migration": Budget("Resuming and rewriting a full version 1 store, once", "ms", None, None),
    "decision": Budget("Computer pilot's decision", "ms", None, None),
    "phones_heap": Budget("Phones: heap that serving adds to a match", "KB", None, None),
    "phones_request": Budget("Phones: work for a request", "ms", None, None),
    "phones_step": Budget("Phones: longest that a key waits for the server", "ms", 150, None),
    "phones_screen": Budget(
        "Phones: longest that a key waits, with the screen after an answer", "ms", None, None
    ),
    "network_failures": Budget("Network: requests that fail in five minutes", "requests", 0, None),
    "network_heap": Budget("Network: heap that leaks", "bytes", 0, None),
    "network_pool": Budget("Network: memory that the stack leaks", "bytes", 0, None),
    "network_page": Budget("Network: loading the page", "ms", None, None),
    "network_key": Budget("Network: longest that a key waits", "ms", 150, None),
}
# The largest mission is judged by itself, so that quicker games cannot hide it.
MISSION_ROWS = {
    name: "mission_" + name for name in ("cursor", "first_pixel", "screen", "opening", "undo")
}
BUDGETS |= {
    row: replace(BUDGETS[name], title="The largest mission: " + BUDGETS[name].title.lower())
    for name, row in MISSION_ROWS.items()
}
BUDGETS["mission_screen"] = replace(BUDGETS["mission_screen"], must=85)


@dataclass(frozen=True)
class Figure:
    name: str  # a key of BUDGETS
    value: float | None  # None if a fault came before it could be measured
    detail: str = ""
    references: dict[str, float] = field(default_factory=dict)  # their times, by name
    worst: float | None = None  # where the value is a median or a percentile
    faults: tuple[str, ...] = ()  # the runs behind it that went wrong

    @property
    def budget(self) -> Budget:
        return BUDGETS[self.name]

    @property
    def verdict(self) -> str:
        budget = self.budget
        if budget.must is None:
            return "not judged"
        if self.faults or self.value is None or self.value > budget.must:
            return "missed"
        aim_too = budget.aim is not None and self.value <= budget.aim
        return "met, aim too" if aim_too else "met"

    @property
    def ratios(self) -> dict[str, float]:
        return {name: (self.value or 0) / time for name, time in self.references.items()}

    def as_json(self) -> dict[str, Any]:
        names = ("value", "worst", "verdict", "detail", "faults", "references", "ratios")
        return vars(self.budget) | {name: getattr(self, name) for name in names}


def number(value: float) -> str:
    """Format with three significant digits, or as a whole number from 100 up."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{float(f'{value:.3g}'):g}"


def worst(name: str, values: Mapping[str, float], detail: str = "") -> list[Figure]:
    """Return the greatest of several cases as the figure, and list them all in its detail."""
    cases = [f"{case} {number(value)}" for case, value in values.items()]
    listed = "; ".join(filter(None, [", ".join(cases), detail]))
    return [Figure(name, max(values.values()), listed)] if values else []


def with_faults(name: str, found: list[Figure], faults: Iterable[str]) -> list[Figure]:
    """Return the figure, marked as missed if any run behind it went wrong."""
    if runs := tuple(faults):
        return [replace(found[0] if found else Figure(name, None), faults=runs)]
    return found
