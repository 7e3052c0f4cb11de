"""Guards on what can be counted without CircuitPython's image."""

from functools import cache

import pytest

import engine
from sim.bench import scripts
from sim.bench.counts import count
from sim.bench.recording import recorder
from sim.compile.firmware import shipped_files

GAMES = ("jets", "biplanes", "baron", "solo")
# Bytes, for each of GAMES, about a twentieth above what `tallyho bench --only counts` prints.
# fmt: off
LIMITS = {
    # On the bus: a menu's pointer, any other cursor, and a new screen.
    "pointer_median":  (    35,     43,     43,     39),
    "pointer_most":    (   162,    162,    260,     95),
    "steering_median": (   158,    123,    236,    180),
    "steering_most":   (   215,    450,    690,    215),
    "screen_median":   (   890,    815,    845,    520),
    "screen_most":     ( 1_420,  1_175,  1_250,  1_225),
    # Of the shipped files that are loaded: at home, the median in play, and the most.
    "source_at_home":  (40_400, 40_400, 40_400, 40_400),
    "source_in_play":  (66_500, 61_000, 55_000, 52_800),
    "source_most":     (70_500, 64_500, 61_000, 60_500),
    # In the store, for an action.
    "saved_median":    (     3,      4,      3,      3),
    "saved_mean":      (   3.6,    4.1,    3.8,   3.45),
    "saved_most":      (    14,     14,     11,      5),
}
# fmt: on

each_game = pytest.mark.parametrize("game", GAMES)
whole_match = cache(scripts.shortest_match)


def pilots(press):
    return {name for name in press.modules if name.endswith((".ace", ".rookie"))}


def test_every_game_has_limits():
    assert set(GAMES) == set(engine.GAMES)


@each_game
def test_bytes_sent_loaded_and_saved(game):
    counts = vars(count(whole_match(game), shipped_files(linked=False)))
    limits = {name: row[GAMES.index(game)] for name, row in LIMITS.items()}
    assert {name: counts[name] for name in limits if counts[name] > limits[name]} == {}
    assert [name for name in limits if limits[name] and not counts[name]] == [], "not counted"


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
        player.machine.free_heap = 1 << 20  # a tight heap would hide a pilot between thoughts
        player.press("power")
        player.start(game, settings)
        player.play(25)
        presses = player.recording(game).presses
    assert set().union(*map(pilots, presses)) == expected
