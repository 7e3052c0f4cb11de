"""What each address gives, and to whom. docs/play/phones.md lists them."""

from __future__ import annotations

from binascii import crc32

from phones.calls import history
from phones.seats import is_token
from phones.server import CHUNK, Denied, head_for
from phones.views import own_view, public_view, recent_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Game
    from phones.server import Reply, Request, Steps
    from phones.service import Phones

_PAGE = __file__[: __file__.rfind("routes")] + "page.gz"  # the build makes it from page/
_FROM_END = 2
_NO_SEAT = "This address is no seat's, or is out of date. Scan the code on the handheld."
_MOST_DIGITS = 4
_MATCH, _CALLS = -1, -2  # the public parts of a view; a seat's own part has its number
_PUBLIC = {_MATCH: public_view, _CALLS: recent_calls}


def _number(text: str) -> int:
    if not (text.isdigit() and len(text) <= _MOST_DIGITS):
        raise Denied(400, "That is not a number.")
    return int(text)


def _dials(text: str) -> list[tuple[int, int]]:
    """Parse a request's dials: `0.7,1.4` is maneuver 7 for piece 0, and 4 for piece 1."""
    pairs = [pair.partition(".") for pair in text.split(",")]
    return [(_number(piece), _number(maneuver)) for piece, _, maneuver in pairs]


def _page() -> Reply:
    with open(_PAGE, "rb") as file:
        size = file.seek(0, _FROM_END)

    def chunks() -> Iterator[bytes]:
        with open(_PAGE, "rb") as file:
            while chunk := file.read(CHUNK):
                yield chunk

    return 200, "Content-Encoding: gzip\r\n" + head_for("text/html", size), chunks()


def _json(body: list[bytes], lines: str = "") -> Reply:
    return 200, lines + head_for("application/json", sum(map(len, body))), body


def _expect(method: str, wanted: str) -> None:
    if method != wanted:
        raise Denied(405, f"That address takes {wanted}.")


class Routes:
    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        # The parts of the view of one state: those made, and those under way.
        self._state: Game | None = None
        self._made: dict[int, list[bytes]] = {}
        self._making: dict[int, Steps[list[bytes]]] = {}

    def answer(self, request: Request) -> Steps[Reply]:
        method, path, query = request
        first, _, rest = path[1:].partition("/")
        if path in ("/", "/view", "/history"):
            _expect(method, "GET")
            if path == "/history":
                return (yield from self._history(_number(query.get("chapter", ""))))
            return (yield from self._view(None, query)) if first else _page()
        seat = self._phones.seats.find(first)
        if seat is None or rest not in ("", "view", "dials"):
            raise Denied(404, _NO_SEAT)
        _expect(method, "POST" if rest else "GET")
        if not rest:  # it claims nothing, since a camera or a chat may fetch a link to preview it
            return _page()
        self._admit(seat, query.get("key", ""))
        if rest == "dials":
            planning = self._phones.planning
            if not planning:
                raise Denied(409, "No match of Jets is in play.")
            ticket, dials = query.get("ticket", ""), _dials(query.get("set", ""))
            planning.lock(seat, ticket, dials, self._phones.takes_dials)
            self._phones.seats.withhold(seat, False)
            self._phones.has_news = True
            yield True
        reply = yield from self._view(seat, query)
        if self._phones.seats.find(first) != seat:  # it was freed meanwhile
            raise Denied(404, _NO_SEAT)
        return reply

    def _admit(self, seat: int, key: str) -> None:
        """Give a seat to the page with this key.

        A page makes up its own, so a claim whose reply is lost can be made again.
        """
        seats, planning = self._phones.seats, self._phones.planning
        if not is_token(key):
            raise Denied(400, "That request has no key.")
        if not seats.has_phone(seat):
            if planning and planning.secrets(seat):  # anyone could have scanned the code
                planning.referee.look(seat)
            seats.claim(seat, key)
            self._phones.has_news = True
        elif not seats.is_held_by(seat, key):
            raise Denied(403, "Another phone has this seat. Only the handheld can free it.")

    def _view(self, seat: int | None, query: dict[str, str]) -> Steps[Reply]:
        """Reply with a seat's view. The public parts are the same bytes for everyone."""
        wanted = [_MATCH, _CALLS] if seat is None else [_MATCH, _CALLS, seat]
        while not all(map(self._is_made, wanted)):
            yield True
        made = self._made
        body = [b'{"match":'] + made[_MATCH] + [b',"calls":'] + made[_CALLS] + [b',"own":']
        body += ([b"null"] if seat is None else made[seat]) + [b"}"]
        planning, version = self._phones.planning, 0
        for part in body:
            version = crc32(part, version)
        lines = f"Version: {version}\r\n"
        if planning and seat is not None:
            lines += f"Ticket: {planning.ticket(seat)}\r\n"
        if query.get("have") == str(version):
            return 204, lines, ()
        return _json(body, lines)

    def _is_made(self, part: int) -> bool:
        """Return whether a part of the view is ready, and if not take a step toward it."""
        phones = self._phones
        state = phones.referee.public if phones.referee else None
        if state is not self._state:  # so no job outlives the state that it began on
            self._state, self._made, self._making = state, {}, {}
        if part in self._made:
            return True
        job = self._making.pop(part, None)
        job = job or (_PUBLIC[part](phones) if part in _PUBLIC else own_view(phones, part))
        try:
            next(job)
            self._making[part] = job
        except StopIteration as done:
            self._made[part] = done.value
        return False

    def _history(self, chapter: int) -> Steps[Reply]:
        referee, table = self._phones.referee, self._phones.table
        if not (referee and table):
            raise Denied(409, "No match is in play.")
        state, job = referee.public, history(table, referee, range(chapter, chapter + 1))
        try:
            while self._phones.referee is referee and referee.public is state:
                yield next(job)
        except StopIteration as done:
            return _json(done.value)
        raise Denied(409, "The match has moved on.")
