"""The least heap that a match needs, and whether the heap in use grows."""

from collections.abc import Callable

from sim.bench import scripts
from sim.bench.board import Board, Failed, answers
from sim.bench.figures import Figure

LEAST_KB, MOST_KB, STEP_KB = 48, 176, 2  # the most is more than a Pico has


def bisect(fits: Callable[[int], bool]) -> int | None:
    """The least size that fits, supposing that every greater one does; None if none does."""
    low, high = LEAST_KB, MOST_KB
    while high - low > STEP_KB:
        middle = (low + high) // (2 * STEP_KB) * STEP_KB
        if fits(middle):
            high = middle
        else:
            low = middle
    return high if high < MOST_KB else None


def least_heap(board: Board, game: str) -> int:
    recording = scripts.shortest_match(game, pixels=False)
    least = bisect(lambda kb: not board.replay(recording, kb).fault)
    if least is None:
        raise Failed(f"{game} does not survive a match in the whole heap")
    return least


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
