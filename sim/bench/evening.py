"""Records an evening of everything that the handheld offers, and judges the heap by it."""

import random
from collections.abc import Callable, Collection, Sequence
from functools import partial

from sim.bench import scripts
from sim.bench.board import Replay
from sim.bench.figures import Figure
from sim.bench.recording import Recorder, Recording, recorder
from sim.handheld.player import TITLES, Stuck

SEEDS = (907, 2, 3)
ANIMATED_SEED = SEEDS[0]
FIRST_MISSION, FIRST_MISSION_KB = "First Flight", 132  # straight after power-on, it needs no more

_HOME, _MATCH_MENU = "TALLYHO", "Match menu"
_SAME_IN_EVERY_GAME = ("Rules", "Table tools", "Settings")
_SETUP_PAGES = ("Squads", "More settings", "Names", "How to play")
_DEEPEST_MENU, _MOST_SCREENS = 6, 60


def record(seed: int, games: Sequence[str], pixels: bool = True) -> Recording:
    """Record each game in both modes, and the missions, in an order that the seed decides.

    The firmware restarts after every match, so the heap is at its worst when the players have
    browsed everything and then open the largest mission. That comes last, or last but one.
    """
    chance, is_animated = random.Random(seed), seed == ANIMATED_SEED
    matches: list[Callable[[Recorder], None]] = [
        partial(play, game=game) for game in games for play in (_play_tracked, _play_on_the_table)
    ]
    browsing: list[Callable[[Recorder], None]] = [_browse_tools, _browse_settings, _browse_logbook]
    browsing += [partial(_browse_setup, game=game) for game in games]
    if "jets" in games:
        matches.append(_play_first_mission)
        browsing.append(_browse_missions)
    chance.shuffle(matches)
    chance.shuffle(browsing)
    finale = _play_largest_mission if "jets" in games else matches.pop()
    late = len(matches) - chance.randrange(2)
    with recorder(seed, pixels, is_animated=is_animated) as player:
        for activity in (*matches[:late], *browsing, finale, *matches[late:]):
            activity(player)
        return player.recording(f"evening {seed}" + ", animated" * is_animated)


def first_mission() -> Recording:
    with recorder(1, pixels=True) as player:
        player.start_mission(FIRST_MISSION)
        player.play()
        return player.recording(FIRST_MISSION)


def heap_needed(replays: Sequence[Replay], heap_kb: int) -> list[Figure]:
    """Return that size as the figure, if every run survived and showed the simulator's screens."""
    faults = tuple(replay.recording.name for replay in replays if not replay.followed)
    keys = sum(len(replay.recording.keys) for replay in replays)
    detail = f"{len(replays)} runs, {keys:,} keys, in {heap_kb} KB or less"
    return [Figure("heap", None if faults else heap_kb, detail, faults=faults)] if replays else []


def _play_first_mission(player: Recorder) -> None:
    player.point_at("Jets missions", "up")
    player.start_mission(FIRST_MISSION)
    player.play()
    _leave_result(player)


def _play_largest_mission(player: Recorder) -> None:
    player.point_at("Jets missions", "up")
    player.start_mission(scripts.LARGEST_MISSION)
    _try_everything(player, "jets", skipped=())
    player.play(20)  # until shots are fired
    _concede(player)


def _play_tracked(player: Recorder, game: str) -> None:
    player.start(game, {"Mode": "tracked", **scripts.SETUPS[game]})
    _try_everything(player, game, skipped=_SAME_IN_EVERY_GAME)
    scripts.go_home(player)


def _play_on_the_table(player: Recorder, game: str) -> None:
    player.start(game, {"Mode": "table"})
    player.play(8)
    _concede(player)


def _try_everything(player: Recorder, game: str, skipped: Collection[str]) -> None:
    """Play a little, with zoom, a hint, an undo and the other rows of the match menu."""
    if game in ("jets", "biplanes"):
        _zoom(player)
    player.play(3)
    scripts.take_hint(player)
    player.play(3)
    scripts.undo(player)
    scripts.open_menu(player)
    _open_each_row(player, _MATCH_MENU, ("Hint", "Undo", "Quit to home", *skipped))
    player.press("b")
    player.play(3)


def _zoom(player: Recorder) -> None:
    """Play on to a screen that zooms, and go through its three views."""
    for _ in range(_MOST_SCREENS):
        if player.sees("^ Zoom"):
            player.press(*["hold-up" if player.sees("Hold ^ Zoom") else "up"] * 3)
            return
        if player.sees("^ Aim"):
            player.press("up")
        if not player.sees("^ Zoom"):
            player.answer()
    raise Stuck("no screen offered to zoom")


def _concede(player: Recorder) -> None:
    if not player.finished:
        player.menu("Corrections")
        player.point_at("Concede", "up")
        player.press("a", "down", "a")
        player.play()
    _leave_result(player)


def _leave_result(player: Recorder) -> None:
    while player.finished and not player.sees("What next?"):
        player.press("down")
    player.point_at("Home", "up")
    player.press("a")


def _browse_tools(player: Recorder) -> None:
    _open_from_home(player, "Table tools")
    _open_each_row(player, "Table tools")
    _back_to(player, _HOME)


def _browse_settings(player: Recorder) -> None:
    _open_from_home(player, "Settings")
    player.press("down")
    _back_to(player, _HOME)


def _browse_logbook(player: Recorder) -> None:
    _open_from_home(player, "Logbook")
    player.press("a")
    _back_to(player, _HOME)


def _browse_missions(player: Recorder) -> None:
    _open_from_home(player, "Jets missions")
    for _ in range(3):
        player.press("down", "a")
        _back_to(player, "Missions")
    _back_to(player, _HOME)


def _browse_setup(player: Recorder, game: str) -> None:
    player.pick(TITLES[game])
    player.press("up")
    while (row := player.machine.transcript.selected() or "Start") != "Start":
        if row.startswith(_SETUP_PAGES):
            player.press("a", "b")
        player.press("up")
    _back_to(player, _HOME)


def _open_from_home(player: Recorder, label: str) -> None:
    player.point_at(label, "up")
    player.press("a")


def _open_each_row(player: Recorder, title: str, skipped: Collection[str] = ()) -> None:
    seen = set()
    while (row := player.machine.transcript.selected()) not in seen:
        seen.add(row)
        if row not in skipped:
            player.press("a", "down")
            _back_to(player, title)
        player.press("down")


def _back_to(player: Recorder, title: str) -> None:
    for _ in range(_DEEPEST_MENU):
        if player.title.startswith(title):
            return
        player.press("b")
    raise Stuck(f"no way back to {title!r} from this screen:\n{player.machine.text()}")
