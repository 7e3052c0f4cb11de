"""Measures what phones cost a board. The emulated Pico stands in for a Pico 2 W."""

from engine.jets.rules import State
from saves.store import PHONES, SEAT_RECORDS, Store
from sim.bench import matches
from sim.bench.board import Board, Failed, answers
from sim.bench.figures import Figure, number, worst
from sim.handheld.flash import Flash

_ROUNDS = 2  # so that there is a history to tell
_SECRETS, _PHONE = ("a" * 16, "b" * 16), "k" * 13


def stores() -> tuple[bytes, bytes, list[tuple[str, str, str, str]]]:
    """Return a match without phones and with, and each seat's letter, secret, phone and dials."""
    match = matches.fly(matches.make_setup("jets"), "rookie", seed=1, rounds=_ROUNDS)
    state, without = match.state, matches.saved(match, len(match.log))
    assert isinstance(state, State)
    flash, seats = Flash(image=without), []
    Store(flash).keep(PHONES, b"\1")
    for seat, secret in enumerate(_SECRETS):
        Store(flash).keep(SEAT_RECORDS[seat], (secret + _PHONE).encode())
        own = [piece for piece in state.pieces() if state.owners[piece] == seat]
        seats.append(("AB"[seat], secret, _PHONE, ",".join("0" * len(own))))
    return without, flash.image, seats


def phones(board: Board) -> list[Figure]:
    """Two phones each fetch the page and a view, poll, and fetch some history. One locks in."""
    without, with_phones, seats = stores()
    found = answers(board.run("serving", ["a", "type:heap"], nvm=without))
    found += answers(board.run("serving", ["a", "type:call", "wait:15000"], seats, with_phones))
    if len(found) < 2:
        raise Failed("probe serving: it gave no answer in time")
    off, on = found

    def most(column: int) -> dict[str, float]:
        rows = on["requests"]
        return {name: max(row[column] for row in rows[name]) / 1000 for name in sorted(rows)}

    return [
        Figure("phones_heap", (on["used"] - off["used"]) / 1024, "while they plan"),
        *worst("phones_request", most(0), f"a view is {number(most(2)['new view'])} KB"),
        *worst("phones_step", most(1)),
    ]
