"""Guards on what can be counted without CircuitPython's image. Limits leave about a tenth spare."""

from functools import cache
from statistics import median

import pytest

from engine import GAMES
from sim.bench import scripts
from sim.bench.counts import bus_bytes, count
from sim.bench.recording import recorder
from sim.build.firmware import own_files
from sim.handheld.player import Stuck

POINTER_BYTES = 32  # to move a menu's pointer
# In play, for a key that moves the cursor, and one that brings a new screen: (median, most).
CURSOR_BYTES = {"jets": (365, 400), "biplanes": (215, 275), "baron": (105, 105), "solo": (310, 335)}
SCREEN_BYTES = {
    "jets": (1150, 3750),
    "biplanes": (1150, 1570),
    "baron": (1150, 2420),
    "solo": (1150, 1150),
}
HOME_SOURCE_BYTES = 30_900
GAME_SOURCE_BYTES = {"jets": 79_500, "biplanes": 64_500, "baron": 60_000, "solo": 54_500}

each_game = pytest.mark.parametrize("game", GAMES)
deployed = cache(own_files)


@cache
def whole_match(game):
    for seed in range(1, 6):
        try:
            return scripts.whole_match(game, seed, pixels=False)
        except Stuck:  # it was over before its hint or its undo
            continue
    return scripts.whole_match(game, 6, pixels=False)


def pilots(press):
    return {name for name in press.modules if name.endswith((".ace", ".rookie"))}


@each_game
def test_bytes_on_the_bus(game):
    with recorder(seed=1, pixels=True) as player:
        player.start(game, scripts.SETUPS[game])
        setting_up = len(player.keys) + 1
        player.play(4)
        player.press("right", "left", "down", "up")
        player.play(4)
        recording = player.recording(game)
    pointer = bus_bytes(recording, lambda press: press.chosen and press.moves_cursor)
    assert min(pointer) <= POINTER_BYTES
    del recording.presses[:setting_up]
    for limits, wanted in (
        (CURSOR_BYTES[game], lambda press: press.moves_cursor),
        (SCREEN_BYTES[game], lambda press: press.opens_screen),
    ):
        sent = bus_bytes(recording, wanted)
        assert median(sent) <= limits[0]
        assert max(sent) <= limits[1]


@each_game
def test_source_loaded_and_bytes_saved(game):
    counts = count(whole_match(game), deployed())
    assert 0 < counts.source_at_home <= HOME_SOURCE_BYTES
    assert counts.source_at_home < counts.source_most <= GAME_SOURCE_BYTES[game]
    assert counts.saved_mean <= 5


@each_game
def test_no_other_game_is_loaded_and_nothing_stays(game):
    presses = whole_match(game).presses
    others = [other for other in GAMES if other != game]
    foreign = tuple(f"{top}.{other}." for top in ("engine", "games") for other in others)
    for press in presses:
        assert not [name for name in press.modules if name.startswith(foreign)], press.title
    assert presses[-1].modules == presses[0].modules


@pytest.mark.parametrize(
    ("game", "settings", "expected"),
    [(game, {"Mode": "tracked"}, set()) for game in GAMES]
    + [("jets", {"Player B": "rookie"}, {"engine.jets.rookie"})],
)
def test_only_a_seated_pilot_is_loaded(game, settings, expected):
    with recorder(seed=1, pixels=False) as player:
        player.start(game, settings)
        player.play(25)
        presses = player.recording(game).presses
    assert set().union(*map(pilots, presses)) == expected
