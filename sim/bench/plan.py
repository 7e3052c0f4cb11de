"""The parts of the benchmark: their runs, shared among processes, and what they add up to."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sim.bench import heap, matches, probing, scripts, timing
from sim.bench.board import Board, Failed, Replay
from sim.bench.counts import Counts, count
from sim.bench.figures import BUDGETS, Figure, worst
from sim.bench.profiles import Profile
from sim.build.firmware import own_files
from sim.handheld.player import Stuck
from sim.rig.emulator import Step

PARTS = ("counts", "matches", "long", "probes", "heap", "growth", "endurance")
_SWITCHES, _UNDOS = 10, 4


@dataclass
class Findings:
    figures: list[Figure] = field(default_factory=list)
    counts: dict[str, Counts] = field(default_factory=dict)
    matches: list[Replay] = field(default_factory=list)
    long: list[Replay] = field(default_factory=list)  # the long match, then the same unplayed
    endurance: list[Replay] = field(default_factory=list)
    menu: list[Step] = field(default_factory=list)
    least_heap: dict[str, float] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @property
    def replays(self) -> list[Replay]:
        return self.matches + self.long + self.endurance

    def add(self, other: "Findings") -> None:
        for name, found in vars(other).items():
            if isinstance(found, dict):
                getattr(self, name).update(found)
            else:
                getattr(self, name).extend(found)


Task = Callable[[], Findings]


def measure(
    board: Board | None, parts: Sequence[str], games: Sequence[str], keys: int, jobs: int
) -> Findings:
    tasks: list[Task] = []
    if board:
        tasks += _emulated(board, parts, games, keys)
    if "counts" in parts:
        tasks += [partial(_counts, game) for game in games]
    findings = Findings()
    if jobs == 1 or len(tasks) <= 1:
        results = list(map(_attempt, tasks))
    else:  # processes, since a simulator takes over its interpreter's modules and clock
        with ProcessPoolExecutor(min(jobs, len(tasks))) as pool:
            results = list(pool.map(_attempt, tasks))
    for result in results:
        findings.add(result)
    _sum_up(findings)
    return findings


def _emulated(board: Board, parts: Sequence[str], games: Sequence[str], keys: int) -> list[Task]:
    """The longest first, so that no process is left working alone."""
    probes = (probing.decisions, probing.engine_heap, probing.moves, probing.drift)
    tasks: dict[str, list[Task]] = {
        "endurance": [partial(_random, board, games, keys), partial(_switching, board, games)],
        "growth": [partial(_figures, heap.growth, board, games[0], keys)],
        "heap": [partial(_least_heap, board, game) for game in games],
        "probes": [partial(_figures, probe, board, games) for probe in probes],
        "matches": [*(partial(_match, board, game) for game in games), partial(_menu, board)],
        "long": [partial(_long, board)] if "jets" in games else [],
    }
    return [task for part in tasks if part in parts for task in tasks[part]]


def _attempt(task: Task) -> Findings:
    try:
        return task()
    except Failed as failure:
        return Findings(failures=[str(failure)])
    except Stuck as stuck:
        return Findings(failures=[f"in the simulator: {stuck}"])


def _counts(game: str) -> Findings:
    return Findings(counts={game: count(scripts.shortest_match(game), own_files())})


def _match(board: Board, game: str) -> Findings:
    return Findings(matches=[board.replay(scripts.shortest_match(game))])


def _menu(board: Board) -> Findings:
    return Findings(menu=board.run("label_menu", timing.MENU_KEYS))


def _long(board: Board) -> Findings:
    match = matches.long_match()
    store, blank = matches.saved(match, len(match.log)), matches.saved(match, 0)
    long = board.replay(scripts.resume(f"{matches.LONG_ROUNDS} rounds", store, _UNDOS))
    fresh = board.replay(scripts.resume("empty save", blank, 0))
    about = f"{len(match.log)} actions, {matches.shots(match)} shots"
    return Findings(long=[long, fresh], figures=timing.resume(long, fresh, about))


def _least_heap(board: Board, game: str) -> Findings:
    return Findings(least_heap={game: heap.least_heap(board, game)})


def _random(board: Board, games: Sequence[str], keys: int) -> Findings:
    return Findings(endurance=[board.replay(scripts.random_keys(games, keys))])


def _switching(board: Board, games: Sequence[str]) -> Findings:
    return Findings(endurance=[board.replay(scripts.switching(games, _SWITCHES))])


def _figures(measure: Callable[..., list[Figure]], *arguments: Any) -> Findings:
    return Findings(figures=measure(*arguments))


def _sum_up(findings: Findings) -> None:
    figures = findings.figures + worst("heap", findings.least_heap)
    if findings.menu:
        figures += timing.responses(findings.matches, findings.menu)
    figures += timing.opening(findings.matches, findings.long[1:])
    figures += timing.undo(findings.matches + findings.long)
    findings.figures = sorted(figures, key=lambda figure: list(BUDGETS).index(figure.name))
    findings.failures += [replay.fault for replay in findings.replays if replay.fault]
