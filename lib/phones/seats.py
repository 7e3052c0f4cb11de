"""What must outlast a power cut: each seat's secret and phone, and the network's password."""

from __future__ import annotations

import os

from saves.names import SEATS
from saves.store import MATCH_MARK, PHONES, SEAT_RECORDS, WITHHELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from saves.saver import Saver

LETTERS = "".join([seat[0][0] for seat in SEATS])
_SECRET_LENGTH = 16  # 80 bits, and any address still fits a QR code with two pixels to a module
_PHONE_LENGTH, _MARK_LENGTH = 13, 4
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"  # 32 that cannot be taken for one another
_NAME_LENGTH, _PASSWORD_LENGTH = 3, 10


def random_word(length: int) -> str:
    """Return random letters. They never come from the game's dice, which may be seeded."""
    return "".join([_ALPHABET[byte % len(_ALPHABET)] for byte in os.urandom(length)])


def is_phone(text: str) -> bool:
    """Return whether this can be the name that a page has made up for itself."""
    return len(text) == _PHONE_LENGTH and all(letter in _ALPHABET for letter in text)


def people_in(setup: Setup) -> list[int]:
    """List the seats that people have. A phone in any other only watches."""
    from games.catalogue import about

    has_count = any(setting.name == "players" for setting in setup.settings)
    count = setup["players"] if has_count else len(about(setup.game).SEATS)
    return [seat for seat in range(count) if setup.seats[seat] == "human"]


class SharedScreen:
    """The seats of a page that shares its screen with the handheld. None is on a phone."""

    def has_phone(self, seat: int) -> bool:
        return False

    def withhold(self, seat: int, is_wanted: bool) -> None:
        """Do nothing, as such a page is never sent a dial."""

    def match_mark(self) -> str:
        return random_word(_MARK_LENGTH)


class Seats:
    """A seat's record is its secret, and then the name of the phone that has claimed it, if any."""

    def __init__(self, saver: Saver) -> None:
        self._saver = saver

    def secret(self, seat: int) -> str:
        """Return a seat's secret, or nothing if it has yet to be given one."""
        return self._record(seat)[:_SECRET_LENGTH]

    def phone(self, seat: int) -> str:
        return self._record(seat)[_SECRET_LENGTH:]

    def has_phone(self, seat: int) -> bool:
        return bool(self.phone(seat))

    def claim(self, seat: int, phone: str) -> None:
        self._saver.keep(SEAT_RECORDS[seat], (self.secret(seat) + phone).encode())
        self.withhold(seat, False)

    def free(self, seat: int) -> None:
        """Free a seat and give it a new secret, or the phone that had it would claim it again."""
        self._saver.keep(SEAT_RECORDS[seat], random_word(_SECRET_LENGTH).encode())

    def is_withheld(self, seat: int) -> bool:
        """Return whether a seat has dialled on the handheld since its phone last locked in."""
        return seat in list(self._saver.kept(WITHHELD))

    def withhold(self, seat: int, is_wanted: bool) -> None:
        if is_wanted != self.is_withheld(seat):
            self._saver.keep(WITHHELD, bytes(set(self._saver.kept(WITHHELD)) ^ {seat}))

    def match_mark(self) -> str:
        """Return an id that lasts until another match begins, so a page can tell them apart."""
        if not self._saver.kept(MATCH_MARK):
            self._saver.keep(MATCH_MARK, random_word(_MARK_LENGTH).encode())
        return self._saver.kept(MATCH_MARK).decode()

    def own_network(self) -> tuple[str, str]:
        """Return the access point's name and password. They are saved, so that phones rejoin."""
        record = self._saver.kept(PHONES, b"\0")
        if len(record) == 1:
            record += random_word(_NAME_LENGTH + _PASSWORD_LENGTH).encode()
            self._saver.keep(PHONES, record)
        text = record[1:].decode()
        return "Tallyho-" + text[:_NAME_LENGTH], text[_NAME_LENGTH:]

    def want_at_boot(self, is_wanted: bool) -> None:
        self._saver.keep(PHONES, bytes((is_wanted,)) + self._saver.kept(PHONES)[1:])

    def _record(self, seat: int) -> str:
        """Return a seat's record. One of another length was sent in the clear, so it is void."""
        record = self._saver.kept(SEAT_RECORDS[seat]).decode()
        return record if len(record) - _SECRET_LENGTH in (0, _PHONE_LENGTH) else ""
