"""The parts of the benchmark: their runs, shared among processes, and what they add up to."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from sim.bench import heap, largest, matches, pacing, probing, scripts, serving, timing
from sim.bench.board import Board, Failed, Replay, say
from sim.bench.counts import Counts, count
from sim.bench.figures import BUDGETS, MISSION_ROWS, Figure, spoilt
from sim.bench.profiles import Profile
from sim.handheld.player import Stuck
from sim.rig.emulator import Step

PARTS = (
    "counts",
    "matches",
    "long",
    "probes",
    "heap",
    "tight",
    "growth",
    "endurance",
    "taps",
    "largest",
    "full",
    "aces",
    "mission",
    "phones",
)
_SWITCHES, _UNDOS = 10, 4
_WHOLE_HEAP = 0
_MATCH_ROWS = ("cursor", "first_pixel", "screen", "boot", "opening", "undo")


@dataclass
class Findings:
    figures: list[Figure] = field(default_factory=list)
    counts: dict[str, Counts] = field(default_factory=dict)
    matches: list[Replay] = field(default_factory=list)
    long: list[Replay] = field(default_factory=list)  # the long match, then the same unplayed
    full: list[Replay] = field(default_factory=list)  # a full store, resumed and undone
    others: list[Replay] = field(default_factory=list)  # those that serve one budget each
    endurance: list[Replay] = field(default_factory=list)
    menu: list[Step] = field(default_factory=list)
    unmeasured: dict[str, str] = field(default_factory=dict)  # the part that failed, by budget
    profiles: dict[str, Profile] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @property
    def replays(self) -> list[Replay]:
        return self.matches + self.long + self.full + self.others + self.endurance

    def add(self, other: "Findings") -> None:
        for name, found in vars(other).items():
            if isinstance(found, dict):
                getattr(self, name).update(found)
            else:
                getattr(self, name).extend(found)


class Task:
    def __init__(self, part: str, work: Callable[[], Findings], *rows: str) -> None:
        """`rows` are the budgets that are missed if the work cannot be done."""
        self.part, self._work, self._rows = part, work, rows

    def attempt(self) -> Findings:
        began = time.monotonic()
        try:
            return self._work()
        except (Failed, Stuck) as error:
            cause = f"in the simulator: {error}" if isinstance(error, Stuck) else str(error)
            return Findings(unmeasured=dict.fromkeys(self._rows, self.part), failures=[cause])
        finally:
            say(f"{self.part}: a task took {time.monotonic() - began:.0f} s")


def measure(
    board: Board | None, parts: Sequence[str], games: Sequence[str], keys: int, jobs: int
) -> Findings:
    tasks: list[Task] = []
    if board:
        tasks += _emulated(board, parts, games, keys)
    if "counts" in parts:
        tasks += [Task("counts", partial(_counts, game)) for game in games]
    findings = Findings()
    if jobs == 1 or len(tasks) <= 1:
        results = list(map(Task.attempt, tasks))
    else:  # processes, since a simulator takes over its interpreter's modules and clock
        with ProcessPoolExecutor(min(jobs, len(tasks))) as pool:
            results = list(pool.map(Task.attempt, tasks))
    for result in results:
        findings.add(result)
    _sum_up(findings)
    return findings


def _emulated(board: Board, parts: Sequence[str], games: Sequence[str], keys: int) -> list[Task]:
    """The longest first, so that no process is left working alone."""
    jets, card = "jets" in games, "baron" in games
    probes = {
        ("decision",): probing.decisions,
        ("engine_heap",): probing.engine_heap,
        ("move_4", "move_8"): probing.moves,
        ("drift",): probing.drift,
    }
    played = [*games, *[scripts.LARGEST_MISSION] * jets]
    growth = partial(_figures, heap.growth, board, games[0], keys)
    tasks = [
        Task("heap", partial(_heap, board, games), "heap"),
        *[Task("largest", partial(_spare, board, games), "spare")] * (list(games) != ["solo"]),
        Task("endurance", partial(_random, board, played, keys)),
        Task("growth", growth, "growth"),
        Task("endurance", partial(_switching, board, played)),
        *[Task("aces", partial(_aces, board), "aces")] * jets,
        Task("tight", partial(_tight, board, games), "tight"),
        Task("taps", partial(_taps, board, games), "lost"),
        *[Task("full", partial(_full_store, board), "full_store")] * jets,
        *[Task("full", partial(_large_card, board), "large_card")] * card,
        *[Task("probes", partial(_figures, probes[rows], board, games), *rows) for rows in probes],
        *[Task("matches", partial(_match, board, game), *_MATCH_ROWS) for game in games],
        *[Task("mission", partial(_mission, board), *MISSION_ROWS.values())] * jets,
        Task("matches", partial(_menu, board)),
        *[Task("long", partial(_long, board), "undo")] * jets,
        *[Task("phones", partial(_figures, serving.phones, board), "phones_heap")] * jets,
    ]
    return [task for task in tasks if task.part in parts]


def _counts(game: str) -> Findings:
    return Findings(counts={game: count(scripts.shortest_match(game))})


def _match(board: Board, game: str) -> Findings:
    return Findings(matches=[board.replay(scripts.shortest_match(game))])


def _mission(board: Board) -> Findings:
    replays = [board.replay(scripts.shortest_match(scripts.LARGEST_MISSION))]
    found = timing.responses(replays, board.run("label_menu", timing.MENU_KEYS))
    found += timing.opening(replays, []) + timing.undo(replays)
    figures = [replace(one, name=MISSION_ROWS[one.name]) for one in found if one.name != "boot"]
    return Findings(others=replays, figures=figures)


def _menu(board: Board) -> Findings:
    return Findings(menu=board.run("label_menu", timing.MENU_KEYS))


def _long(board: Board) -> Findings:
    match = matches.long_match()
    store, blank = matches.saved(match, len(match.log)), matches.saved(match, 0)
    long = board.replay(scripts.resume(f"{matches.LONG_ROUNDS} rounds", store, _UNDOS))
    fresh = board.replay(scripts.resume("empty save", blank, 0))
    about = f"{len(match.log)} actions, {matches.shots(match)} shots"
    return Findings(long=[long, fresh], figures=timing.resume(long, fresh, about))


def _heap(board: Board, games: Sequence[str]) -> Findings:
    runs = [largest.late_rounds()] if "jets" in games else []  # the likely worst goes first
    figure, failures = heap.need(board, [*runs, *map(scripts.longest_match, games)], spare=False)
    return Findings(figures=[figure], failures=failures)


def _tight(board: Board, games: Sequence[str]) -> Findings:
    kb = int(BUDGETS["heap"].must or 0)
    recordings = [scripts.shortest_match(game) for game in games]
    replays = [board.replay(replace(one, name=f"{one.name}, {kb} KB"), kb) for one in recordings]
    return Findings(others=replays, figures=timing.tight(replays))


def _spare(board: Board, games: Sequence[str]) -> Findings:
    runs = [largest.through_compaction(table) for table in largest.tables() if table.game in games]
    if "jets" in games:
        runs.append(largest.through_compaction(largest.fullest_table()))
        runs.append(largest.released_through_compaction())
        runs.append(scripts.shortest_match(scripts.LARGEST_MISSION))
    figure, failures = heap.need(board, runs, spare=True)
    return Findings(figures=[figure], failures=failures)


def _full_store(board: Board) -> Findings:
    recordings = (largest.released_through_compaction(), largest.filled_today(_UNDOS))
    released, today = (board.replay(recording, _WHOLE_HEAP) for recording in recordings)
    figures = timing.full_store("full_store", today) + timing.full_store("migration", released)
    return Findings(others=[released], full=[today], figures=figures)


def _large_card(board: Board) -> Findings:
    replay = board.replay(largest.card_opened_again(), _WHOLE_HEAP)
    return Findings(others=[replay], figures=timing.large_card(replay))


def _aces(board: Board) -> Findings:
    replays = [board.replay(pacing.dialling(seat), _WHOLE_HEAP) for seat in "AD"]
    return Findings(others=replays, figures=pacing.aces_wait(replays))


def _taps(board: Board, games: Sequence[str]) -> Findings:
    recordings = [scripts.shortest_match(game) for game in games]
    if "jets" in games:
        recordings.append(pacing.two_humans())
    replays = [board.replay(pacing.tapped(recording)) for recording in recordings]
    return Findings(others=replays, figures=pacing.presses_lost(replays))


def _random(board: Board, games: Sequence[str], keys: int) -> Findings:
    return Findings(endurance=[board.replay(scripts.random_keys(games, keys))])


def _switching(board: Board, games: Sequence[str]) -> Findings:
    return Findings(endurance=[board.replay(scripts.switching(games, _SWITCHES))])


def _figures(measure: Callable[..., list[Figure]], *arguments: Any) -> Findings:
    return Findings(figures=measure(*arguments))


def _sum_up(findings: Findings) -> None:
    figures = list(findings.figures)
    if findings.menu:
        figures += timing.responses(findings.matches, findings.menu)
    figures += timing.opening(findings.matches, findings.long[1:])
    figures += timing.undo(findings.matches + findings.long + findings.full)
    findings.figures = []
    for name in BUDGETS:
        found = [figure for figure in figures if figure.name == name]
        failed = [findings.unmeasured[name]] if name in findings.unmeasured else []
        findings.figures += spoilt(name, found, failed)
    findings.failures += [replay.fault for replay in findings.replays if replay.fault]
