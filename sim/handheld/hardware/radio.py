"""A Pico 2 W's `wifi` and `socketpool`, over one listening socket of the desktop's."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, Self

from boards.net import lan

BOARD_ID = "raspberry_pi_pico2_w"
_BACKLOG = 128


class Radio:
    """A radio that keeps one address, through power cuts, whichever network it joins or opens."""

    def __init__(self, host: str, port: int, seen_at: str = "") -> None:
        """Listen, or raise OSError. `seen_at` is the address for phones, if `host` is 0.0.0.0."""
        self._listener = lan.new_socket()
        try:
            self._listener.bind((host, port))
            self._listener.listen(_BACKLOG)
        except OSError:
            self._listener.close()
            raise
        self._listener.setblocking(False)
        bound, self.port = self._listener.getsockname()
        self.ipv4_address = self.ipv4_address_ap = seen_at or bound
        self.connected = self.ap_active = False
        self.is_in_range = True  # of the network that the firmware would join
        self.access_point: tuple[str, str] | None = None  # the name and password that it gave
        self._connections: set[socket.socket] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hang_up()
        self._listener.close()

    def settings(self) -> dict[str, Any]:
        """Return the settings of a board that joins the desktop's network, and serves from boot."""
        ours = {"TALLYHO_PHONES": 1, "TALLYHO_PHONES_PORT": self.port}
        return ours | {"CIRCUITPY_WIFI_SSID": "desktop"}

    def modules(self) -> dict[str, Any]:
        return {
            "wifi": SimpleNamespace(radio=self),
            "socketpool": SimpleNamespace(SocketPool=self._pool),
        }

    def connect(self, name: str, password: str) -> None:
        if not self.is_in_range:
            raise ConnectionError("No network with that ssid")
        self.connected = True

    def start_ap(self, name: str, password: str) -> None:
        self.access_point = name, password

    def _pool(self, radio: object) -> SimpleNamespace:
        self._hang_up()  # on those of the firmware's last life
        ignored = dict.fromkeys(("setsockopt", "setblocking", "bind", "listen"), lambda *_: None)
        listener = SimpleNamespace(accept=self._accept, close=self._hang_up, **ignored)
        names = dict.fromkeys(("AF_INET", "SOCK_STREAM", "SOL_SOCKET", "SO_REUSEADDR"), 0)
        return SimpleNamespace(socket=lambda family, kind: listener, **names)

    def _accept(self) -> tuple["_Connection", object]:
        connection, address = self._listener.accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connections = {live for live in self._connections if live.fileno() >= 0}
        self._connections.add(connection)
        return _Connection(connection), address

    def _hang_up(self) -> None:
        while self._connections:
            self._connections.pop().close()


class _Connection:
    """A socket with only the methods that a board's has."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self.setblocking, self.close = connection.setblocking, connection.close

    def recv_into(self, buffer: bytearray, size: int) -> int:
        with _as_a_board_says_it():
            return self._connection.recv_into(buffer, size)

    def send(self, data: bytes) -> int:
        with _as_a_board_says_it():
            return self._connection.send(data)


@contextmanager
def _as_a_board_says_it() -> Iterator[None]:
    try:
        yield
    except BlockingIOError:  # Windows has another number for it
        raise OSError(errno.EAGAIN, "EAGAIN") from None
