"""Adds up the profiler's samples by function."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sim.rig.emulator import Step


@dataclass(frozen=True)
class Cost:
    """Milliseconds for a step, on average."""

    function: str  # "file:name", or one of (gc), (import), (i2c), (flash), (asleep) and (system)
    self_ms: float
    inclusive_ms: float  # with all that it called


def costs(steps: Sequence[Step]) -> list[Cost]:
    """The greatest self time first."""
    own: defaultdict[str, float] = defaultdict(float)
    inclusive: defaultdict[str, float] = defaultdict(float)
    for step in steps:
        for stack, time in step.samples.items():
            functions = stack.split(";")
            own[functions[-1]] += time / len(steps)
            for function in set(functions):
                inclusive[function] += time / len(steps)
    found = [Cost(function, own[function], time) for function, time in inclusive.items()]
    return sorted(found, key=lambda cost: (-cost.self_ms, cost.function))
