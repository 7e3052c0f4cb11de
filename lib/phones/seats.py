"""What must outlast a power cut: each seat's token and phone, and the network's password."""

from __future__ import annotations

import os

from saves.store import FIRST_PHONE, PHONES, WITHHELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from saves.saver import Saver

LETTERS = "ABCD"
TOKEN_LENGTH = 13  # 65 bits, and a board's address still fits the smaller QR code
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"  # 32 that cannot be taken for one another
_NAME_LENGTH, _PASSWORD_LENGTH = 3, 10


def secret(length: int) -> str:
    """Return a random secret. It never comes from the game's dice, which may be seeded."""
    return "".join([_ALPHABET[byte % len(_ALPHABET)] for byte in os.urandom(length)])


def is_token(text: str) -> bool:
    return len(text) == TOKEN_LENGTH and all(letter in _ALPHABET for letter in text)


def _is_same(guess: str, truth: str) -> bool:
    """Compare two secrets, taking as long wherever they differ."""
    differences = len(guess) ^ len(truth)
    for one, other in zip(guess.encode(), truth.encode()):
        differences |= one ^ other
    return not differences


class Seats:
    """A seat's record is its token, and then the key of the phone that has claimed it, if any."""

    def __init__(self, saver: Saver) -> None:
        self._saver = saver

    def token(self, seat: int) -> str:
        if not self._record(seat):
            self.free(seat)
        return self._record(seat)[:TOKEN_LENGTH]

    def find(self, token: str) -> int | None:
        for seat in range(len(LETTERS)) if is_token(token) else ():
            if _is_same(token, self._record(seat)[:TOKEN_LENGTH]):
                return seat
        return None

    def has_phone(self, seat: int) -> bool:
        return len(self._record(seat)) > TOKEN_LENGTH

    def is_held_by(self, seat: int, key: str) -> bool:
        return _is_same(key, self._record(seat)[TOKEN_LENGTH:])

    def claim(self, seat: int, key: str) -> None:
        self._saver.keep(FIRST_PHONE + seat, (self.token(seat) + key).encode())
        self.withhold(seat, False)

    def is_withheld(self, seat: int) -> bool:
        """Return whether a seat has dialled on the handheld since its phone last locked in."""
        return seat in list(self._saver.kept(WITHHELD))

    def withhold(self, seat: int, is_wanted: bool) -> None:
        if is_wanted != self.is_withheld(seat):
            self._saver.keep(WITHHELD, bytes(set(self._saver.kept(WITHHELD)) ^ {seat}))

    def free(self, seat: int) -> None:
        """Free a seat and give it a new token, or the phone that had it would claim it again."""
        self._saver.keep(FIRST_PHONE + seat, secret(TOKEN_LENGTH).encode())

    def own_network(self) -> tuple[str, str]:
        """Return the access point's name and password, which stay the same so that phones rejoin
        it.
        """
        record = self._saver.kept(PHONES, b"\0")
        if len(record) == 1:
            record += secret(_NAME_LENGTH + _PASSWORD_LENGTH).encode()
            self._saver.keep(PHONES, record)
        text = record[1:].decode()
        return "Tallyho-" + text[:_NAME_LENGTH], text[_NAME_LENGTH:]

    def want_at_boot(self, is_wanted: bool) -> None:
        self._saver.keep(PHONES, bytes((is_wanted,)) + self._saver.kept(PHONES)[1:])

    def _record(self, seat: int) -> str:
        return self._saver.kept(FIRST_PHONE + seat).decode()
