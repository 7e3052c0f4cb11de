"""What each address gives, and to whom. docs/reference/protocol.md lists them."""

from __future__ import annotations

import os
from binascii import unhexlify

from phones.asks import encode
from phones.history import History
from phones.seats import LETTERS, is_phone
from phones.server import CHUNK, Denied, head_for
from phones.signing import MASKED_BYTES, in_hex, is_same, mask, sign
from phones.views import match_view, own_view, scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from phones.asks import Json
    from phones.play import Play
    from phones.server import Reply, Request, Result, Steps
    from phones.service import Phones

    Query = dict[str, str]

_PAGE = __file__[: __file__.rfind("routes")] + "page.gz"  # the build makes it from page/
_FROM_END = 2
_METHODS = {
    "/": "GET",
    "/view": "GET",
    "/scene": "GET",
    "/history": "GET",
    "/try": "GET",
    "/seat": "POST",
    "/answer": "POST",
}
_SIGNED = {"/seat": ("seat", "phone"), "/answer": ("seat", "phone", "ticket", "nonce", "pick")}
_NO_SEAT = "This address is no seat's, or is out of date. Scan the code on the handheld."
_MOST_DIGITS, _NONCE_BYTES = 5, 8


def _number(text: str) -> int:
    digits = text[1:] if text[:1] == "-" else text
    if not (0 < len(digits) <= _MOST_DIGITS and all(digit in "0123456789" for digit in digits)):
        raise Denied(400, "That is not a number.")
    return int(text)


def _numbers(text: str) -> list[int]:
    return [_number(part) for part in text.split(",")]


def _seat_in(query: Query) -> int:
    letter = query.get("seat", "")
    if len(letter) != 1 or letter not in LETTERS:
        raise Denied(400, "That request names no seat.")
    return LETTERS.index(letter)


def _page() -> Reply:
    with open(_PAGE, "rb") as file:
        size = file.seek(0, _FROM_END)

    def chunks() -> Iterator[bytes]:
        with open(_PAGE, "rb") as file:
            while chunk := file.read(CHUNK):
                yield chunk

    return 200, "Content-Encoding: gzip\r\n" + head_for("text/html", size), chunks()


def _json(body: list[bytes], status: int = 200) -> Reply:
    return status, head_for("application/json", sum(map(len, body))), _in_chunks(body)


def _in_chunks(pieces: list[bytes]) -> Iterator[bytes]:
    """Join short pieces, as the server would copy a whole chunk for each."""
    first = size = 0
    for index, piece in enumerate(pieces, 1):
        size += len(piece)
        if size >= CHUNK or index == len(pieces):
            yield b"".join(pieces[first:index])
            first, size = index, 0


class Routes:
    def __init__(self, phones: Phones) -> None:
        self._phones, self._history = phones, History()
        self._public: tuple[str, list[bytes]] = "", []  # a version, and its view of the match

    def answer(self, request: Request) -> Steps[Reply]:
        method, path, query = request
        if is_phone(path[1:]):  # an address from before seats had secrets; the page explains
            path = "/"
        if path not in _METHODS:
            raise Denied(404, "There is no such address.")
        if method != _METHODS[path]:
            raise Denied(405, f"That address takes {_METHODS[path]}.")
        if path == "/":
            return _page()
        if path in _SIGNED:
            return (yield from self._for_seat(path, query))
        if path == "/view":
            return (yield from self._run_until_stable(lambda: self._view(None, query.get("have"))))
        if path == "/try":
            seat, answer = _seat_in(query), _numbers(query.get("pick", ""))
            return (yield from self._run_until_stable(lambda: self._try(seat, answer)))
        if path == "/scene":
            return _json(
                (yield from self._run_until_stable(lambda: scene(self._play()), self._era))
            )
        first = _number(query.get("from", ""))
        if first < 0:
            raise Denied(400, "The history starts from 0.")
        told = self._run_until_stable(lambda: self._history.tell(self._play(), first), self._era)
        return _json((yield from told))

    def _play(self) -> Play:
        if not self._phones.play:
            raise Denied(409, "No match is open on the handheld.")
        return self._phones.play

    def _era(self) -> str:
        return self._play().era()

    def _run_until_stable(
        self, make: Callable[[], Steps[Result]], mark: Callable[[], str] | None = None
    ) -> Steps[Result]:
        """Run a job, and start it again whenever the version (or `mark`) changes meanwhile."""
        mark = mark or self._phones.version
        try:
            while True:
                job, began_at = make(), mark()
                while mark() == began_at:
                    yield next(job)
        except StopIteration as done:
            return done.value

    def _for_seat(self, path: str, query: Query) -> Steps[Reply]:
        phones, seat, status = self._phones, _seat_in(query), 200
        secret = "" if phones.shares_screen else self._admit(seat, path, query)
        if path == "/answer":
            pick = self._unmask(secret, query) if secret else query.get("pick", "")
            ticket, answer = query.get("ticket", ""), _numbers(pick)
            status = yield from self._run_until_stable(
                lambda: self._act(seat, secret, ticket, answer)
            )
            yield True
        view = yield from self._run_until_stable(
            lambda: self._view(seat, query.get("have"), status)
        )
        self._check_secret(seat, secret)
        return view

    def _admit(self, seat: int, path: str, query: Query) -> str:
        """Check a request's signature, and give a free seat to its phone. Return the secret.

        A page makes up its own name, so a claim whose reply is lost can be made again.
        """
        phones, seats, phone = self._phones, self._phones.seats, query.get("phone", "")
        if not is_phone(phone):
            raise Denied(400, "That request names no phone.")
        secret, signed = seats.secret(seat), [query.get(field, "") for field in _SIGNED[path]]
        if not (secret and is_same(query.get("mac", ""), sign(secret, path[1:], *signed))):
            raise Denied(404, _NO_SEAT)
        if not seats.has_phone(seat):
            if phones.play:
                phones.play.welcome(seat)
            seats.claim(seat, phone)
            phones.has_news = True
        elif phone != seats.phone(seat):
            raise Denied(403, "Another phone has this seat. Only the handheld can free it.")
        return secret

    def _check_secret(self, seat: int, secret: str) -> None:
        """Refuse a request whose seat has been freed since it was admitted."""
        if secret and secret != self._phones.seats.secret(seat):
            raise Denied(404, _NO_SEAT)

    def _unmask(self, secret: str, query: Query) -> str:
        try:
            masked = unhexlify(query.get("pick", ""))
            if len(masked) == MASKED_BYTES:
                return mask(secret, "pick", query.get("nonce", ""), masked).decode().strip()
        except ValueError:
            pass
        raise Denied(400, "That answer is not masked as it should be.")

    def _act(self, seat: int, secret: str, ticket: str, answer: list[int]) -> Steps[int]:
        """Carry out an answer. Return the status of its reply."""
        phones, play = self._phones, self._play()
        ask = yield from play.ask(seat)
        yield True
        self._check_secret(seat, secret)
        play.answer(seat, ticket, ask, answer, not phones.is_listening)
        phones.has_news = True
        return 202 if play.is_held(seat) else 200

    def _try(self, seat: int, answer: list[int]) -> Steps[Reply]:
        play = self._play()
        ask = yield from play.ask(seat)
        if not ask:
            raise Denied(409, "It is not your turn.")
        action = ask.dragged(answer)
        yield True
        return _json([encode(play.presenter.try_out(action))])

    def _view(self, seat: int | None, have: str | None, status: int = 200) -> Steps[Reply]:
        """Reply with a view. Its `match` is the same bytes for everyone."""
        phones, play, version = self._phones, self._phones.play, self._phones.version()
        if have == version:
            return 204, "", ()
        if self._public[0] != version:
            match = (yield from match_view(phones, play)) if play else [b"null"]
            self._public = version, match
        body = [encode({"version": version, "boot": phones.boot})[:-1], b',"match":']
        body += self._public[1] + [b',"own":']
        if seat is None:
            return _json(body + [b"null}"])
        yield True
        own = yield from own_view(play, seat, self._masked_plan(seat))
        return _json(body + own + [b"}"], status)

    def _masked_plan(self, seat: int) -> Json | None:
        """Return a seat's locked dials, masked. Nothing else in a reply is secret."""
        phones, play, seats = self._phones, self._phones.play, self._phones.seats
        if phones.shares_screen:
            return None
        is_told = play and seat in play.people and not seats.is_withheld(seat)
        plan = ",".join(map(str, play.presenter.standing_plan(seat) if play and is_told else ()))
        nonce = in_hex(os.urandom(_NONCE_BYTES))
        masked = mask(seats.secret(seat), "set", nonce, plan.encode())
        return {"nonce": nonce, "masked": in_hex(masked)}
