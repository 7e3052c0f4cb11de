"""What the benchmark plays. It is recorded afresh each time, so it follows the screens."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sim.bench.recording import Recorder, Recording, recorder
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
_HOLD_COST = 4  # a held key takes about as long as this many taps
_RANDOM_KEYS = {"a": 34, "b": 8, "up": 8, "down": 16, "left": 8, "right": 16, "hold-b": 3}


def start(player: Recorder, game: str, settings: Mapping[str, str | int] | None = None) -> None:
    if game == LARGEST_MISSION:
        player.start_mission(game)
    else:
        player.start(game, SETUPS[game] if settings is None else settings)


def whole_match(game: str, seed: int, pixels: bool = True) -> Recording:
    """From boot to the home screen after the result, with a hint, an undo and a power cut."""
    with recorder(seed, pixels) as player:
        start(player, game)
        player.play(6)
        _take_hint(player)
        player.play(6)
        undo(player)
        player.play(3)
        player.press("power")
        player.pick("Resume")
        player.play()
        player.pick("Home")
        return player.recording(game)


def shortest_match(game: str, pixels: bool = True) -> Recording:
    """The emulator is slow, so keys are timed in the quickest of a few seeds."""

    def cost(match: Recording) -> int:
        return sum(_HOLD_COST if key.startswith("hold-") else 1 for key in match.keys)

    return whole_match(game, min(_whole_matches(game), key=cost).seed, pixels)


def longest_match(game: str) -> Recording:
    """Of the same seeds, the one that saves the most: the log is what grows in the heap."""
    longest = max(_whole_matches(game), key=lambda match: len(match.store_after.rstrip(b"\xff")))
    return whole_match(game, longest.seed)


def _whole_matches(game: str) -> list[Recording]:
    found = []
    for seed in _SEEDS:
        with suppress(Stuck):  # it was over before its hint or its undo
            found.append(whole_match(game, seed, pixels=False))
    # If no seed works, playing the first again says why.
    return found or [whole_match(game, _SEEDS[0], pixels=False)]


def four_players(human: str, pilot: str) -> dict[str, str | int]:
    """The settings of Jets for one human's seat and three pilots: eight fighters."""
    return {"Players": 4} | {f"Player {seat}": pilot for seat in "ABCD" if seat != human}


def set_dial(player: Recorder) -> None:
    """On the first maneuver from here that stays on the table, if any does."""
    player.press(*player.settle_dial())


def resume(
    name: str, store: bytes, undos: int, files: Mapping[str, bytes] | None = None
) -> Recording:
    with recorder(1, True, store, files) as player:
        player.pick("Resume")
        for _ in range(undos):
            undo(player)
        return player.recording(name)


def laps(game: str, keys: int) -> Recording:
    """Round and round within one match, reading the heap each time. Undo keeps the log short."""
    with recorder(1, pixels=False) as player:
        player.start(game, SETUPS[game])
        player.play(6)
        for _ in range(WARM_UP_LAPS):
            _lap(player)
        warm = len(player.keys)
        while len(player.keys) < warm + keys:
            _lap(player)
        return player.recording("laps")


def switching(games: Sequence[str], switches: int) -> Recording:
    with recorder(1, pixels=True) as player:
        for turn in range(switches + 1):
            start(player, games[turn % len(games)], None if turn < len(games) else {})  # remembered
            player.play(8)
            go_home(player)
        return player.recording("switching games")


def random_keys(games: Sequence[str], keys: int) -> Recording:
    """Shared among the games, and the table tools opened over each."""
    chance = random.Random(1)
    share = -(-keys // len(games))

    def mash(count: int) -> None:
        player.press(*chance.choices(list(_RANDOM_KEYS), list(_RANDOM_KEYS.values()), k=count))

    with recorder(1, pixels=True) as player:
        for game in games:
            start(player, game)
            player.play(6)
            player.menu("Table tools")
            mash(share // 5)
            _open_menu(player)
            player.press("b")
            mash(share - share // 5)
            go_home(player)
        return player.recording("random keys")


def _take_hint(player: Recorder) -> None:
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
    """By the same keys in every lap."""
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
        _open_menu(player)
    player.pick("Table tools", "Dice tray")
    player.press("a", "up", "a", "down", "b", *["down", "up"] * 10, "b", READ_HEAP, "b")


def _open_menu(player: Recorder) -> None:
    """Back out of anything as far as the match menu, or the home screen if the match is gone."""
    for _ in range(30):
        if player.sees("Match menu", "TALLYHO"):
            return
        player.press("hold-b")
    raise Stuck(f"no way back from this screen:\n{player.machine.text()}")


def go_home(player: Recorder) -> None:
    _open_menu(player)
    if player.sees("Match menu"):
        player.pick("Quit to home")
