"""Measures whether the heap in use grows as a match goes on."""

from sim.bench import scripts
from sim.bench.board import Board, Failed, answers
from sim.bench.figures import Figure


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
