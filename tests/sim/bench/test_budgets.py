"""Guards on what can be counted without CircuitPython's image."""

import pytest

import engine
from sim.bench import scripts
from sim.bench.counts import count

GAMES = ("jets", "biplanes", "baron", "solo")
# Bytes, for each of GAMES, about a twentieth above what `tallyho bench --only counts` prints.
# fmt: off
LIMITS = {
    # On the bus: a menu's pointer, any other cursor, and a new screen.
    "pointer_median":  (    35,     43,     43,     39),
    "pointer_most":    (   322,    322,    405,     95),
    "steering_median": (   172,    123,    236,    180),
    "steering_most":   (   262,    450,    690,    250),
    "screen_median":   ( 1_055,    995,    975,  1_055),
    "screen_most":     ( 1_595,  1_320,  1_390,  1_850),
    # In the store, for an action.
    "saved_median":    (     3,      4,      3,      3),
    "saved_mean":      (  3.85,    4.1,    3.8,   3.45),
    "saved_most":      (    14,     14,     11,      5),
}
# fmt: on


def test_every_game_has_limits():
    assert set(GAMES) == set(engine.GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_bytes_sent_and_saved(game):
    counts = vars(count(scripts.shortest_match(game)))
    limits = {name: row[GAMES.index(game)] for name, row in LIMITS.items()}
    assert {name: counts[name] for name in limits if counts[name] > limits[name]} == {}
    assert [name for name in limits if limits[name] and not counts[name]] == [], "not counted"
