"""Measures what phones cost a board. The emulated Pico, with more memory, stands for a Pico 2 W."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from phones.seats import LETTERS, people_in
from saves.store import PHONES, SEAT_RECORDS, Store
from sim.bench import matches
from sim.bench.board import Board, Failed, answers
from sim.bench.figures import Figure, number, worst
from sim.handheld.flash import Flash

ROWS = ("phones_heap", "phones_request", "phones_step", "phones_screen")
_ROUNDS = 1  # played beforehand, so that there is a history to tell
_PLAYERS = 4
_ANSWERS = {"jets": 14}  # enough for four seats' dials, and then for moves and shots
_USUAL_ANSWERS = 4
_TIME, _WAIT, _SIZE = range(3)  # in what the probe notes of a request


def stores(game: str) -> tuple[bytes, bytes, list[tuple[str, str, str]]]:
    """Return a saved match without phones and with, and each seat's letter, secret and phone."""
    match = matches.fly(matches.make_setup(game, _PLAYERS), "ace", seed=1, rounds=_ROUNDS)
    without = matches.saved(match, len(match.log))
    flash, seats = Flash(image=without), []
    Store(flash).keep(PHONES, b"\1")
    for seat in people_in(match.setup):
        secret, phone = LETTERS[seat].lower() * 16, "k" * 13
        Store(flash).keep(SEAT_RECORDS[seat], (secret + phone).encode())
        seats.append((LETTERS[seat], secret, phone))
    return without, flash.image, seats


def phones(board: Board, games: Sequence[str]) -> list[Figure]:
    """Have phones fetch the page, the scene and the history of each game, and play on in it."""
    board = copy(board)
    board.rig = board.rig.with_more_memory()
    played = {game: _play(board, game) for game in games}
    unserved = _report(board, "heap", None, stores(games[0])[0])

    def most(column: int) -> dict[str, float]:
        found: dict[str, float] = {}
        for report in played.values():
            for name, figures in report["requests"].items():
                found[name] = max(found.get(name, 0), figures[column])
        return dict(sorted(found.items()))

    added = (played[games[0]]["used"] - unserved["used"]) / 1024
    return [
        Figure("phones_heap", added, f"to {games[0]}, with what its play has loaded"),
        *worst("phones_request", most(_TIME), f"a view is {number(most(_SIZE)['view'] / 1024)} KB"),
        *worst("phones_step", most(_WAIT)),
        *worst("phones_screen", {game: played[game]["unread_ms"] for game in games}),
    ]


def _play(board: Board, game: str) -> Any:
    _, store, seats = stores(game)
    given = {"seats": seats, "answers": _ANSWERS.get(game, _USUAL_ANSWERS)}
    return _report(board, "call", given, store)


def _report(board: Board, command: str, given: Any, store: bytes) -> Any:
    found = answers(board.run("serving", ["a", f"type:{command}"], given, store))
    if not found:
        raise Failed("probe serving: it gave no answer in time")
    return found[0]
