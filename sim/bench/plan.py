"""Lists the benchmark's runs, shares them among processes, and adds up what they find."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

from sim.bench import (
    cuts,
    evening,
    heap,
    largest,
    matches,
    network,
    pacing,
    probing,
    scripts,
    serving,
    timing,
)
from sim.bench.board import Board, Replay, say
from sim.bench.counts import Counts, count
from sim.bench.figures import BUDGETS, MISSION_ROWS, Figure, with_faults
from sim.bench.profiles import Profile
from sim.bench.recording import Recording
from sim.rig.emulator import Rig, Step

PARTS = (
    "counts",
    "matches",
    "mission",
    "evening",
    "growth",
    "taps",
    "long",
    "full",
    "aces",
    "idle",
    "probes",
    "phones",
    "network",
    "cuts",
)
USUAL_PARTS = tuple(part for part in PARTS if part != "cuts")  # which takes as long as the rest
_UNDOS = 4
_WHOLE_HEAP = 0
_MATCH_ROWS = ("cursor", "first_pixel", "screen", "boot", "home", "opening", "undo")


@dataclass
class Findings:
    figures: list[Figure] = field(default_factory=list)
    counts: dict[str, Counts] = field(default_factory=dict)
    runs: dict[str, list[Replay]] = field(default_factory=dict)  # by part
    menu: list[Step] = field(default_factory=list)  # of the Label menu
    unmeasured: dict[str, str] = field(default_factory=dict)  # the part that failed, by budget
    profiles: dict[str, Profile] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @property
    def replays(self) -> list[Replay]:
        return self.runs_of(*self.runs)

    def runs_of(self, *parts: str) -> list[Replay]:
        return [replay for part in parts for replay in self.runs.get(part, ())]

    def add(self, other: "Findings") -> None:
        self.figures += other.figures
        self.counts |= other.counts
        self.menu += other.menu
        self.unmeasured |= other.unmeasured
        self.failures += other.failures
        for part, replays in other.runs.items():
            self.runs.setdefault(part, []).extend(replays)


class Task:
    def __init__(self, part: str, work: Callable[[], Findings], *rows: str) -> None:
        """`rows` are the budgets that are missed if the work cannot be done."""
        self.part, self._work, self._rows = part, work, rows

    def run(self) -> Findings:
        began = time.monotonic()
        try:
            return self._work()
        finally:
            if seconds := round(time.monotonic() - began):
                say(f"{self.part}: a task took {seconds} s")

    def outcome(self, result: Callable[[], Findings]) -> Findings:
        """Return its result. Any error becomes a finding, so that other figures are kept."""
        try:
            return result()
        except Exception as error:
            cause = f"{self.part}: {type(error).__name__}: {error}"
            return Findings(unmeasured=dict.fromkeys(self._rows, self.part), failures=[cause])


def measure(
    board: Board | None,
    parts: Sequence[str],
    games: Sequence[str],
    keys: int,
    jobs: int,
    pico_w: Rig | None = None,
) -> Findings:
    tasks = _emulated_tasks(board, parts, games, keys) if board else []
    if pico_w:
        calling = partial(_figures, partial(network.measure, pico_w))
        tasks.append(Task("network", calling, *network.ROWS))
    if "counts" in parts:
        tasks += [Task("counts", partial(_counts, game)) for game in games]
    findings = Findings()
    if jobs == 1 or len(tasks) <= 1:
        for task in tasks:
            findings.add(task.outcome(task.run))
    else:  # processes, since a simulator takes over its interpreter's modules and clock
        with ProcessPoolExecutor(min(jobs, len(tasks))) as pool:
            for task, future in [(task, pool.submit(task.run)) for task in tasks]:
                findings.add(task.outcome(future.result))
    if board or pico_w:
        _sum_up(findings, _evening_kb(board) if board else 0)
    return findings


def _emulated_tasks(
    board: Board, parts: Sequence[str], games: Sequence[str], keys: int
) -> list[Task]:
    """Return the longest first, so that no process is left working alone."""

    def replaying(
        part: str, record: Callable[[], Recording], *rows: str, heap_kb: int = board.heap_kb
    ) -> Task:
        return Task(part, partial(_replay, board, part, record, heap_kb), *rows)

    def measuring(part: str, work: Callable[[], list[Figure]], *rows: str) -> Task:
        return Task(part, partial(_figures, work), *rows)

    evening_kb = _evening_kb(board)
    evenings = [partial(evening.record, seed, games) for seed in evening.SEEDS]
    tasks = [replaying("evening", record, "heap", heap_kb=evening_kb) for record in evenings]
    tasks.append(measuring("growth", partial(heap.growth, board, games[0], keys), "growth"))
    for record in largest.recorders(games):
        tasks.append(replaying("evening", record, "heap", heap_kb=evening_kb))
    for game in games:
        tasks.append(replaying("matches", partial(scripts.shortest_match, game), *_MATCH_ROWS))
        tasks.append(replaying("taps", partial(pacing.tapped_match, game), "lost"))
    if "jets" in games:
        mission = partial(scripts.shortest_match, scripts.LARGEST_MISSION)
        first_kb = min(evening_kb, evening.FIRST_MISSION_KB)
        tasks += [
            replaying("mission", mission, *MISSION_ROWS.values()),
            replaying("evening", evening.first_mission, "heap", heap_kb=first_kb),
            replaying("taps", pacing.two_humans, "lost"),
            Task("aces", partial(_aces, board), "aces"),
            Task("full", partial(_full_store, board), "full_store", "undo"),
            Task("long", partial(_long, board), "undo"),
        ]
    if not board.rig.firmware.startswith("CircuitPython 9"):  # where phones are refused
        tasks.append(measuring("phones", partial(serving.phones, board, games), *serving.ROWS))
    if "baron" in games:
        tasks.append(Task("full", partial(_large_card, board), "large_card"))
    tasks += [
        measuring("probes", partial(probing.decisions, board, games), "decision"),
        measuring("probes", partial(probing.engine_heap, board, games), "engine_heap"),
        measuring("probes", partial(probing.moves, board, games), "move_4", "move_8"),
        measuring("probes", partial(probing.drift, board, games), "drift"),
        measuring("cuts", partial(cuts.sweep, board), "cuts"),
        measuring("idle", partial(timing.awake, board), "awake"),
        Task("matches" if "matches" in parts else "mission", partial(_label_menu, board)),
    ]
    return [task for task in tasks if task.part in parts]


def _evening_kb(board: Board) -> int:
    return board.heap_kb or int(BUDGETS["heap"].must or 0)


def _replay(board: Board, part: str, record: Callable[[], Recording], heap_kb: int) -> Findings:
    return Findings(runs={part: [board.replay(record(), heap_kb)]})


def _figures(measure: Callable[[], list[Figure]]) -> Findings:
    return Findings(figures=measure())


def _counts(game: str) -> Findings:
    return Findings(counts={game: count(scripts.shortest_match(game))})


def _label_menu(board: Board) -> Findings:
    return Findings(menu=board.run("label_menu", timing.MENU_KEYS))


def _long(board: Board) -> Findings:
    match = matches.long_match()
    store, blank = matches.saved(match, len(match.log)), matches.saved(match, 0)
    long = board.replay(scripts.resume(f"{matches.LONG_ROUNDS} rounds", store, _UNDOS))
    fresh = board.replay(scripts.resume("empty save", blank, 0))
    about = f"{len(match.log)} actions, {matches.shots(match)} shots"
    runs = {"long": [long], "unplayed": [fresh]}
    return Findings(runs=runs, figures=timing.resume(long, fresh, about))


def _full_store(board: Board) -> Findings:
    recordings = (largest.format_1_through_erase(), largest.longest_log(_UNDOS))
    old, new = (board.replay(recording, _WHOLE_HEAP) for recording in recordings)
    figures = timing.full_store("full_store", new) + timing.full_store("migration", old)
    return Findings(runs={"migration": [old], "full": [new]}, figures=figures)


def _large_card(board: Board) -> Findings:
    replay = board.replay(largest.card_opened_again(), _WHOLE_HEAP)
    return Findings(runs={"card": [replay]}, figures=timing.large_card(replay))


def _aces(board: Board) -> Findings:
    replays = [board.replay(pacing.dialling(seat), _WHOLE_HEAP) for seat in "AD"]
    return Findings(runs={"aces": replays}, figures=pacing.aces_wait(replays))


def _mission_figures(replays: Sequence[Replay], menu: Sequence[Step]) -> list[Figure]:
    found = timing.responses(replays, menu) + timing.opening(replays, []) + timing.undo(replays)
    return [replace(one, name=MISSION_ROWS[one.name]) for one in found if one.name in MISSION_ROWS]


def _sum_up(findings: Findings, evening_kb: int) -> None:
    """Add the figures that draw on several tasks, and put all in the order of the budgets."""
    runs, menu = findings.runs_of, findings.menu
    sums: dict[tuple[str, ...], Callable[[], list[Figure]]] = {
        ("heap",): lambda: evening.heap_needed(runs("evening"), evening_kb),
        ("lost",): lambda: pacing.presses_lost(runs("taps")),
        ("cursor", "first_pixel", "screen", "boot"): lambda: timing.responses(
            runs("matches"), menu
        ),
        ("home",): lambda: timing.going_home(runs("matches", "mission", "long", "full")),
        ("opening",): lambda: timing.opening(runs("matches"), runs("unplayed")),
        ("undo",): lambda: timing.undo(runs("matches", "long", "full")),
        tuple(MISSION_ROWS.values()): lambda: _mission_figures(runs("mission"), menu),
    }
    for rows, work in sums.items():
        task = Task("summing up", partial(_figures, work), *rows)
        findings.add(task.outcome(task.run))
    figures, findings.figures = findings.figures, []
    for name in BUDGETS:
        found = [figure for figure in figures if figure.name == name]
        failed = [findings.unmeasured[name]] if name in findings.unmeasured else []
        findings.figures += with_faults(name, found, failed)
    findings.failures += [replay.fault for replay in findings.replays if replay.fault]
