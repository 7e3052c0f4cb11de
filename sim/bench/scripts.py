"""Plays the benchmark's matches by reading the screen, so that they follow any change to it."""

import hashlib
import random
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from sim.bench.recording import Recorder, Recording, recorder
from sim.compile.cache import cached
from sim.entry import ROOT
from sim.handheld.card_answers import card_keys
from sim.handheld.player import Stuck

# Tracked, and against the ace where there is a seat for one.
SETUPS: Mapping[str, Mapping[str, str]] = {
    "jets": {"Player B": "ace"},
    "biplanes": {"Plane B": "ace"},
    "baron": {"Baron": "ace"},
    "solo": {"Mode": "tracked"},
}
LARGEST_MISSION = "The Citadel"  # it stands for a game in these scripts
READ_HEAP = "type:heap"
WARM_UP_LAPS = 3
_SEEDS = range(1, 7)
_DECIDE_A_MATCH = ("engine", "lib", "sim/bench", "sim/handheld")  # folders
_HOLD_COST = 4  # a held key takes about as long as this many taps


def whole_match(game: str, seed: int, pixels: bool = True) -> Recording:
    """Record from boot to the result and back home, with a hint, an undo and a power cut."""
    with recorder(seed, pixels) as player:
        if game == LARGEST_MISSION:
            player.start_mission(game)
        else:
            player.start(game, SETUPS[game])
        player.play(6)
        take_hint(player)
        player.play(6)
        undo(player)
        player.play(3)
        player.press("power")
        player.pick("Resume")
        player.play()
        player.pick("Home")
        return player.recording(game)


@cache
def shortest_match(game: str) -> Recording:
    """Record the quickest of a few seeds, as the emulator is slow. The choice is kept on disk."""
    sources = [
        hashlib.sha256(path.read_bytes()).digest()
        for folder in _DECIDE_A_MATCH
        for path in sorted((ROOT / folder).rglob("*"))
        if path.suffix in (".py", ".txt", ".csv")
    ]
    choice = cached((game, sources), lambda: {"seed": b"%d" % _quickest_seed(game)})
    return whole_match(game, int(choice["seed"]))


def _quickest_seed(game: str) -> int:
    costs = {}
    for seed in _SEEDS:
        with suppress(Stuck):  # it was over before its hint or its undo
            keys = whole_match(game, seed, pixels=False).keys
            costs[seed] = sum(_HOLD_COST if key.startswith("hold-") else 1 for key in keys)
    # If no seed works, playing the first again says why.
    return min(costs, key=costs.__getitem__, default=_SEEDS[0])


def four_players(human: str, pilot: str) -> dict[str, str | int]:
    """Return the settings of Jets for one human's seat and three pilots: eight fighters."""
    return {"Players": 4} | {f"Player {seat}": pilot for seat in "ABCD" if seat != human}


def resume(
    name: str, store: bytes, undos: int, files: Mapping[str, bytes] | None = None
) -> Recording:
    with recorder(1, True, store, files) as player:
        player.pick("Resume")
        for _ in range(undos):
            undo(player)
        go_home(player)
        return player.recording(name)


def laps(game: str, keys: int) -> Recording:
    """Record laps of one match, reading the heap after each. Undo keeps the log short."""
    with recorder(1, pixels=False) as player:
        player.start(game, SETUPS[game])
        player.play(6)
        for _ in range(WARM_UP_LAPS):
            _lap(player)
        warm = len(player.keys)
        while len(player.keys) < warm + keys:
            _lap(player)
        return player.recording("laps")


def take_hint(player: Recorder) -> None:
    player.press("hold-b")
    while not player.sees("Hint"):  # it is offered only when a human must decide
        player.press("b")
        if player.finished:
            raise Stuck("the match never offered a hint")
        player.answer()
        player.press("hold-b")
    player.pick("Hint")


def undo(player: Recorder) -> None:
    player.menu("Undo")
    player.press("a")
    if player.sees("All agreed?"):
        player.pick("Undo")


def _save_an_action(player: Recorder) -> None:
    """Press keys until an action is saved, by the same keys in every lap."""
    store = player.machine.flash.image
    for _ in range(30):
        own = card_keys(player.machine.text(), random.Random(1))
        if player.sees("Move which?"):
            own = player.offered()[:1]
        player.press(*own or ("left", "right", "a"))
        if player.machine.flash.image != store:
            return
    raise Stuck(f"nothing is saved from this screen:\n{player.machine.text()}")


def _lap(player: Recorder) -> None:
    _save_an_action(player)
    undo(player)
    player.press("hold-b")
    for page in ("Status", "History"):
        player.pick(page)
        player.press("down", "up")
        open_menu(player)
    player.pick("Table tools", "Dice tray")
    player.press("a", "up", "a", "down", "b", *["down", "up"] * 10, "b", READ_HEAP, "b")


def open_menu(player: Recorder) -> None:
    """Back out of anything as far as the match menu, or the home screen if the match is gone."""
    for _ in range(30):
        if player.sees("Match menu", "TALLYHO"):
            return
        player.press("hold-b")
    raise Stuck(f"no way back from this screen:\n{player.machine.text()}")


def go_home(player: Recorder) -> None:
    open_menu(player)
    if player.sees("Match menu"):
        player.point_at("Quit to home", "up")
        player.press("a")
