"""Turns the times of keys into figures, beside the Label menu's and the wire's."""

import math
from collections.abc import Callable, Iterable, Sequence
from statistics import median

from sim.bench.board import Board, Failed, Replay
from sim.bench.figures import Figure, number, with_faults, worst
from sim.bench.recording import Press, recorder
from sim.bench.scripts import LARGEST_MISSION
from sim.handheld.player import TITLES
from sim.rig.emulator import Step
from ui.keys import _MENU_MS

MENU_KEYS = (["down"] * 4 + ["a"]) * 4  # for the Label menu
_WIRE_MS_PER_BYTE = 9 / 400  # eight bits and an acknowledgement, at 400 kHz
_SPI_MS_PER_BYTE = 9.5 / 31_250  # eight bits and a pause, at 31.25 MHz


def first_ms(step: Step) -> float:
    """Return the time to the first pixel, less the time for which B must be held."""
    return (step.first_ms or 0) - _MENU_MS * (step.key == "hold-b")


def last_ms(step: Step) -> float:
    return (step.last_ms or 0) - _MENU_MS * (step.key == "hold-b")


def wire_ms(step: Step) -> float:
    return step.wire_bytes * (_SPI_MS_PER_BYTE if step.glass else _WIRE_MS_PER_BYTE)


def percentile(values: Iterable[float], share: float) -> float:
    """Return the least value that this share of them do not exceed."""
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1]


def steps_where(wanted: Callable[[Press], bool], *replays: Replay) -> list[Step]:
    """Return the steps of the wanted keys that changed the screen and were waited for."""
    pairs = [pair for replay in replays for pair in replay.pairs]
    return [
        step for press, step in pairs if wanted(press) and step.pixel_bytes and not press.pace_ms
    ]


def _judged(name: str, found: list[Figure], replays: Sequence[Replay]) -> list[Figure]:
    return with_faults(name, found, (replay.recording.name for replay in replays if replay.fault))


def _medians(wanted: Callable[[Press], bool], replays: Sequence[Replay]) -> str:
    """List each match's own median."""
    return ", ".join(
        f"{replay.recording.name} {number(median(map(last_ms, steps)))}"
        for replay in replays
        if (steps := steps_where(wanted, replay))
    )


def responses(replays: Sequence[Replay], menu: Sequence[Step]) -> list[Figure]:
    """Time keys over all the matches together. `menu` is the Label menu's boot and keys."""
    figures = []
    for name, wanted, key in (
        ("cursor", lambda press: press.moves_cursor, "down"),
        ("screen", _opens_screen, "a"),
    ):
        if steps := steps_where(wanted, *replays):
            label_menu = [last_ms(step) for step in menu if step.key == key]
            references = {"Label menu": median(label_menu)} if menu else {}
            references["wire"] = median(map(wire_ms, steps))
            times = list(map(last_ms, steps))
            detail = f"{len(steps)} keys; {_medians(wanted, replays)}"
            figures.append(Figure(name, median(times), detail, references, max(times)))
    if steps := steps_where(lambda press: press.key != "power", *replays):
        references = {"Label menu": percentile(map(first_ms, menu[1:]), 0.95)} if menu else {}
        times = list(map(first_ms, steps))
        time = percentile(times, 0.95)
        figures.append(Figure("first_pixel", time, f"{len(steps)} keys", references, max(times)))
    if steps := steps_where(lambda press: press.key == "power", *replays):
        slowest = max(steps, key=last_ms)
        references = {"Label menu": last_ms(menu[0])} if menu else {}
        references["wire"] = wire_ms(slowest)
        figures.append(Figure("boot", last_ms(slowest), f"the slowest of {len(steps)}", references))
    return [
        figure
        for name in ("cursor", "screen", "first_pixel", "boot")
        for figure in _judged(name, [one for one in figures if one.name == name], replays)
    ]


def _slowest(replays: Sequence[Replay], wanted: Callable[[Press], bool]) -> dict[str, float]:
    found = {replay.recording.name: steps_where(wanted, replay) for replay in replays}
    return {name: max(map(last_ms, steps)) for name, steps in found.items() if steps}


def _opens_screen(press: Press) -> bool:
    return press.opens_screen


def _opens(press: Press) -> bool:
    return press.picks("Start", "Drop it", "Resume", LARGEST_MISSION, *TITLES.values())


def going_home(replays: Sequence[Replay]) -> list[Figure]:
    """Return the longest wait for the home screen, from a result or from the match menu."""
    waits = _slowest(replays, lambda press: press.picks("Home", "Quit to home"))
    return _judged("home", worst("home", waits), replays)


def awake(board: Board) -> list[Figure]:
    """Measure the share of a second that the processor is awake, at the home screen."""
    with recorder(1, pixels=True) as player:
        player.press("down", "wait:1000", "wait:9000", "wait:1000")
        replay = board.replay(player.recording("idle"))
    if replay.fault:
        raise Failed(replay.fault)
    seconds = {"just after a key": replay.steps[-3], "after ten idle seconds": replay.steps[-1]}
    shares = {when: 100 * step.awake_ms / step.total_ms for when, step in seconds.items()}
    return worst("awake", shares)


def opening(matches: Sequence[Replay], unplayed: Sequence[Replay]) -> list[Figure]:
    """Return the longest wait for a setup screen, after Start, or for a save with no actions."""
    waits = _slowest(matches, lambda press: _opens(press) and not _resumes(press))
    resumed = _slowest(matches, _resumes).values()
    detail = f"with a replay, in mid-match, up to {number(max(resumed))}" if resumed else ""
    found = worst("opening", waits | _slowest(unplayed, _resumes), detail)
    return _judged("opening", found, [*matches, *unplayed])


def _resumes(press: Press) -> bool:
    return press.picks("Resume")


def full_store(row: str, replay: Replay) -> list[Figure]:
    return _judged(row, worst(row, _slowest([replay], _resumes)), [replay])


def large_card(replay: Replay) -> list[Figure]:
    """Time the opening of the card after each power-on but the first."""
    waits: list[float] = []
    for press, step in replay.pairs:
        if press.key == "power":
            waits.append(0)
        elif _opens(press):
            waits[-1] = max(waits[-1], last_ms(step))
    later = dict(zip(("resuming", "a new match"), waits[1:], strict=False))
    found = worst("large_card", later, f"the first time {waits[0]:,.0f}") if later else []
    return _judged("large_card", found, [replay])


def undo(replays: Sequence[Replay]) -> list[Figure]:
    """Time the slowest of its keys: opening the page, and taking the step back."""

    def undoes(press: Press) -> bool:
        return press.picks("Undo") or (press.key == "a" and press.title_before.startswith("Undo"))

    return _judged("undo", worst("undo", _slowest(replays, undoes)), replays)


def resume(long: Replay, fresh: Replay, about: str) -> list[Figure]:
    """Time resuming `long`, less `fresh`, which has the same setup and no actions."""
    times = list(_slowest((long, fresh), _resumes).values())
    if len(times) < 2:
        return []
    detail = f"{about}; {times[0]:,.0f} in all, {times[1]:,.0f} with no actions"
    return [Figure("resume", times[0] - times[1], detail)]
