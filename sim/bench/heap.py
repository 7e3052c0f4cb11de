"""The least heap that matches need, and whether the heap in use grows."""

import math
from collections.abc import Callable, Mapping, Sequence

from sim.bench import scripts
from sim.bench.board import Board, Failed, answers
from sim.bench.figures import Figure, number
from sim.bench.recording import Recording

# The most is more than a Pico has. A bisection's first try is the Must, and its second the Aim.
LEAST_KB, MOST_KB, STEP_KB = 48, 176, 2

Fits = Callable[[int], bool]


def bisect(fits: Fits, low: int = LEAST_KB) -> int | None:
    """The least size above `low` that fits, supposing that every greater one does, or None."""
    high = MOST_KB
    while high - low > STEP_KB:
        middle = (low + high) // (2 * STEP_KB) * STEP_KB
        if fits(middle):
            high = middle
        else:
            low = middle
    return high if high < MOST_KB else None


def greatest_need(cases: Mapping[str, Fits]) -> dict[str, int | None]:
    """The size of each case that needs more than those before it; None for one that never fits.

    Only the worst matters, so the others cost one run each.
    """
    needs: dict[str, int | None] = {}
    for name, fits in cases.items():
        so_far = max(filter(None, needs.values()), default=None)
        if so_far is None or not fits(so_far):
            needs[name] = bisect(fits, so_far or LEAST_KB)
    return needs


def need(board: Board, recordings: Sequence[Recording], spare: bool) -> tuple[Figure, list[str]]:
    """What the worst of them needs, or leaves of a Pico's heap; and why any does not fit at all."""
    whole, causes = board.whole_heap_kb(), {}

    def test(recording: Recording) -> Fits:
        def fits(kb: int) -> bool:
            if kb >= whole and recording.name in causes:
                return False
            replay = board.replay(recording, kb if kb < whole else 0)
            if kb >= whole and not replay.followed:
                causes[recording.name] = replay.fault or f"{recording.name}: the screens differ"
            return replay.followed

        return fits

    needs = greatest_need({recording.name: test(recording) for recording in recordings})
    sizes = {name: min(kb, whole) for name, kb in needs.items() if kb}
    cases = [f"{name} {number(kb)}" for name, kb in sizes.items()]
    cases += [f"{one.name} no more" for one in recordings if one.name not in needs]
    keys = sum(len(recording.keys) for recording in recordings)
    detail = f"{', '.join(cases) or 'none fits'}; {keys} keys; a Pico has {number(whole)}"
    value = max(sizes.values(), default=None)
    if spare and value:
        value, detail = math.floor(whole - value), f"needed: {detail}"
    faults = tuple(name for name, kb in needs.items() if not kb)
    figure = Figure("spare" if spare else "heap", value, detail, faults=faults)
    return figure, [causes.get(name, f"{name} does not fit") for name in faults]


def growth(board: Board, game: str, keys: int) -> list[Figure]:
    replay = board.replay(scripts.laps(game, keys), probe="watched")
    if replay.fault:
        raise Failed(replay.fault)
    readings = answers(replay.steps)[scripts.WARM_UP_LAPS - 1 :]
    # A stale pointer on the stack can keep garbage for a while, so take the least of a few.
    few = max(1, min(3, len(readings) // 2))
    grown = min(readings[-few:]) - min(readings[:few])
    spread = max(readings) - min(readings)
    detail = f"{game}, {keys:,} keys or more in {len(readings) - 1} laps; readings span {spread}"
    return [Figure("growth", grown, detail)]
