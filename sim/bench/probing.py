"""Measures the budgets that no key can time, each with a probe program."""

import math
import statistics
from collections.abc import Sequence
from typing import Any

from engine.actions import MOVE
from engine.biplanes.rules import FLY
from engine.geometry import MM
from engine.jets.fighters import MANEUVERS, speed_of, turn_of
from engine.match import Match
from engine.setup import Setup
from sim.bench import matches
from sim.bench.board import Board
from sim.bench.figures import Figure, number, worst

_DRIFT_MOVES = 100
_TEMPLATE_MM = 50
_MOST_PLAYERS = {"jets": 4, "biplanes": 6}


def _ask(board: Board, probe: str, match: Match, **more: int) -> Any:
    setup, actions = matches.describe(match.setup), matches.actions(match)
    return board.ask(probe, setup=setup, actions=actions, **more)


def engine_heap(board: Board, games: Sequence[str]) -> list[Figure]:
    def kept(match: Match) -> float:
        return _ask(board, "engine_heap", match) / 1024

    played = {game: kept(matches.fly(matches.make_setup(game), "ace", seed=1)) for game in games}
    detail = ""
    if "jets" in games:
        detail = (
            f"{number(kept(matches.long_match()))} with the log of {matches.LONG_ROUNDS} rounds"
        )
    return worst("engine_heap", played, detail)


def moves(board: Board, games: Sequence[str]) -> list[Figure]:
    figures = []
    for players in (2, 4) if "jets" in games else ():
        match = matches.fly(matches.make_setup("jets", players), "rookie", seed=1, rounds=8)
        times = [time / 1000 for time in _ask(board, "moves", match, move=MOVE)]
        detail = f"the slowest of {len(times)}; median {number(statistics.median(times))}"
        figures.append(Figure(f"move_{2 * players}", max(times), detail))
    return figures


def decisions(board: Board, games: Sequence[str]) -> list[Figure]:
    cases = {game: (matches.make_setup(game), 6) for game in games}
    for game, players in _MOST_PLAYERS.items():
        if game in games:
            cases[f"{game} for {players}"] = matches.make_setup(game, players), 3
    slowest, count = {}, 0
    for case, (setup, rounds) in cases.items():
        times = _ask(board, "decisions", matches.fly(setup, "ace", seed=1, rounds=rounds))
        slowest[case], count = max(times) / 1000, count + len(times)
    return worst("decision", slowest, f"the ace's slowest of {count}")


def drift(board: Board, games: Sequence[str]) -> list[Figure]:
    flights = {
        "jets": [(heading, move) for heading in (0, 45, 17) for move in range(len(MANEUVERS))],
        "biplanes": [(heading, (FLY, turn)) for heading in range(1, 90, 8) for turn in (0, 1, -37)],
    }
    errors = {}
    for game in filter(flights.__contains__, games):
        setup = matches.make_setup(game)
        given = {"setup": matches.describe(setup), "flights": flights[game]}
        ends = board.ask("drift", moves=_DRIFT_MOVES, **given)
        errors[game] = max(
            abs(complex(y, x) / MM - _exact_end(setup, heading, move))
            for (heading, move), (x, y, _) in zip(flights[game], ends, strict=True)  # type: ignore[call-overload]
        )
    return worst("drift", errors)


def _exact_end(setup: Setup, heading: int, move: int | tuple[int, int]) -> complex:
    """Compute in floating point, with ahead as the real axis and right as the imaginary."""
    half = setup["base"] / 2
    if isinstance(move, tuple):
        turn = move[1]
        template = setup["template length"] * _facing(turn)
    else:
        turn, length = turn_of(move), _TEMPLATE_MM * speed_of(move)
        template = length * (_facing(turn) - 1) / (1j * math.radians(turn)) if turn else length
    step = half + template + half * _facing(turn)
    return sum(step * _facing(heading + turn * done) for done in range(_DRIFT_MOVES))


def _facing(degrees: int) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
