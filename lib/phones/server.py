"""A small HTTP server that never waits: one request for each connection, a step at a time."""

from __future__ import annotations

from errno import EAGAIN

from ui.keys import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from socket import socket as Socket  # noqa: N812
    from typing import TypeVar

    Result = TypeVar("Result")
    # A job done in steps. It yields True after one that took work, and False while it only waits.
    Steps = Generator[bool, None, Result]
    Request = tuple[str, str, dict[str, str]]  # the method, the path, and the query's fields
    Reply = tuple[int, str, Iterable[bytes]]  # the status, lines for the head, and the body

MOST_CLIENTS = 6  # a board has eight sockets: these, the listener, and one to refuse
LONGEST_LINE, LONGEST_HEAD = 400, 8192  # bytes
CHUNK = 1460  # bytes read or sent in a step: one TCP segment
_ASKING, _ANSWERING, _LINGERING = 0, 1, 2  # the stages of a connection
_PATIENCE_MS = (2000, 8000, 1000)  # for each stage
_STUCK_MS = 150  # with every place taken and no work done, before a newcomer may take one
_LOOK_MS = 10  # between looks for a new client, as each that finds none makes garbage


class Denied(Exception):
    """A request is refused, with an HTTP status and a sentence."""


def head_for(kind: str, size: int) -> str:
    return f"Content-Type: {kind}; charset=utf-8\r\nContent-Length: {size}\r\n"


def _head(status: int, lines: str) -> bytes:
    always = "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n"
    reason = "OK" if status < 300 else "Refused"
    return f"HTTP/1.1 {status} {reason}\r\n{lines}{always}\r\n".encode()


def _refusal(status: int, why: str) -> Reply:
    text = why.encode()
    return status, head_for("text/plain", len(text)), (text,)


def _parse(line: bytes) -> Request:
    words = line.decode().split(" ") if line and min(line) >= 32 and max(line) < 127 else []
    if len(words) != 3 or words[1][:1] != "/" or words[2] not in ("HTTP/1.0", "HTTP/1.1"):
        raise Denied(400, "That is not a request.")
    return (words[0],) + parse_target(words[1])


def parse_target(target: str) -> tuple[str, dict[str, str]]:
    """Split what a request asks for into its path and its query's fields."""
    path, _, query = target.partition("?")
    fields = [field.partition("=") for field in query.split("&")]
    return path, {name: value for name, _, value in fields}


class _Client:
    def __init__(self, socket: Socket, now: int, buffer: bytearray) -> None:
        self.socket, self._buffer = socket, buffer
        self.stage, self.since = _ASKING, now
        self.steps: Iterator[bool] = iter(())

    def read(self) -> Steps[Request]:
        """Read a request.

        Only the first line is kept: no header matters, and no request has a body.
        """
        head, size = b"", 0
        while True:
            count = self._receive()
            if count is None:
                yield False
                continue
            if not count:
                raise Denied(400, "The request broke off.")
            size += count
            head += bytes(self._buffer[:count]).replace(b"\r", b"")
            line, has_ended, headers = head.partition(b"\n")
            if len(line) > LONGEST_LINE:
                raise Denied(414, "That address is too long.")
            if size > LONGEST_HEAD:
                raise Denied(431, "That request is too long.")
            if has_ended:
                request, (_, is_whole, body) = _parse(line), head.partition(b"\n\n")
                if body:
                    raise Denied(413, "No request has a body.")
                if is_whole:
                    return request
                if headers:  # all that counts is whether the last one has ended
                    head = line + b"\n-" + headers[-1:]
            yield False

    def send(self, head: bytes, body: Iterable[bytes]) -> Steps[None]:
        """Send a reply, joining its parts so that each write but the last fills a segment."""
        parts, size = [head], len(head)
        for part in body:
            parts.append(part)
            size += len(part)
            if size >= CHUNK:
                rest = yield from self._send_while(b"".join(parts), CHUNK)
                parts, size = [rest], len(rest)
        yield from self._send_while(b"".join(parts), 1)

    def linger(self) -> Steps[None]:
        """Read on until the phone hangs up.

        Whoever closes first must remember the connection for two minutes. At the rate that phones
        ask, that would use up a board's memory for the network.
        """
        while self._receive() != 0:
            yield False

    def turn_away(self, status: int, why: str) -> None:
        """Refuse a client that has not finished asking. The reply is tried only once."""
        if self.stage == _ASKING:
            _, lines, body = _refusal(status, why)
            try:
                self.socket.send(_head(status, lines) + b"".join(body))
            except OSError:
                pass

    def _receive(self) -> int | None:
        """Read into the buffer. Return how many bytes came: 0 at the end, or None for none yet."""
        try:
            return self.socket.recv_into(self._buffer, CHUNK)
        except OSError as error:
            if error.errno != EAGAIN:
                raise
        return None

    def _send_while(self, data: bytes, least: int) -> Steps[bytes]:
        """Send data for as long as `least` bytes of it are left. Return the rest."""
        rest = memoryview(data)
        while len(rest) >= least:
            try:
                count = self.socket.send(rest[:CHUNK])
            except OSError as error:
                if error.errno != EAGAIN:
                    raise
                count = 0
            rest = rest[count:]
            yield count > 0
        return bytes(rest)


class Server:
    def __init__(
        self,
        listener: Socket,
        answer: Callable[[Request], Steps[Reply]],
        report: Callable[[Exception], None],
    ) -> None:
        """Serve on a listener.

        `answer` may raise Denied; any other fault of its goes to `report`, and play goes on.
        """
        listener.setblocking(False)
        self._listener, self._answer, self._report = listener, answer, report
        self._clients: list[_Client] = []
        self._buffer = bytearray(CHUNK)
        self._looked_at: int | None = None
        self._worked_at, self._is_stuck = 0, False

    def attend(self, now: int) -> None:
        """Take in one client, and give each a step until one of those has taken work.

        While every place is taken by clients that are getting on, newcomers wait in the backlog.
        """
        has_place = len(self._clients) < MOST_CLIENTS or self._is_stuck
        if has_place and (self._looked_at is None or elapsed(now, self._looked_at) >= _LOOK_MS):
            self._looked_at = None if self._accept(now) else now
        for _ in range(len(self._clients)):
            client = self._clients.pop(0)
            self._clients.append(client)
            if self._step(client, now):
                self._worked_at = now
                break
        self._is_stuck = elapsed(now, self._worked_at) >= _STUCK_MS

    def close(self) -> None:
        while self._clients:
            self._drop(self._clients[0])
        self._listener.close()

    def _accept(self, now: int) -> bool:
        try:
            socket = self._listener.accept()[0]
            socket.setblocking(False)
        except OSError:  # nobody is there, or they have gone again
            return False
        except RuntimeError:  # "Out of sockets": that caller is lost, but it will call again
            self._make_room(now)
            return False
        client = _Client(socket, now, self._buffer)
        client.steps = self._converse(client)
        self._clients.append(client)
        if len(self._clients) > MOST_CLIENTS:
            self._make_room(now)
        else:
            self._worked_at = now
        return True

    def _make_room(self, now: int) -> None:
        """Drop a client that has its reply, or else the one that is slowest to ask."""
        for stage in (_LINGERING, _ASKING):
            if idle := [client for client in self._clients if client.stage == stage]:
                longest = max(idle, key=lambda client: elapsed(now, client.since))
                longest.turn_away(503, "The handheld has too many callers.")
                self._drop(longest)
                return

    def _step(self, client: _Client, now: int) -> bool:
        stage = client.stage
        try:
            has_worked = next(client.steps)
            if client.stage != stage:
                client.since = now
            if elapsed(now, client.since) < _PATIENCE_MS[client.stage]:
                return has_worked
            client.turn_away(408, "The request came too slowly.")
        except (StopIteration, OSError):  # it has hung up, or has gone
            pass
        except Exception as error:  # in making a body, when it is too late to refuse
            self._report(error)
        self._drop(client)
        return False

    def _drop(self, client: _Client) -> None:
        self._clients.remove(client)
        client.socket.close()

    def _converse(self, client: _Client) -> Steps[None]:
        try:
            request = yield from client.read()
            client.stage = _ANSWERING
            status, lines, body = yield from self._reply_to(request)
        except Denied as denial:
            client.stage = _ANSWERING
            status, lines, body = _refusal(*denial.args)
        yield from client.send(_head(status, lines), body)
        client.stage = _LINGERING
        yield from client.linger()

    def _reply_to(self, request: Request) -> Steps[Reply]:
        try:
            return (yield from self._answer(request))
        except Denied:
            raise
        except Exception as error:
            self._report(error)
        return _refusal(500, "The handheld had a fault. Its serial port has the details.")
