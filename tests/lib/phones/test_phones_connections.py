"""How the server writes and hangs up: the server alone, on loopback, by a clock of the test's."""

import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from unittest import mock

import pytest

from phones.server import MOST_CLIENTS, Denied, Server, head_for
from sim.handheld.hardware.radio import BOARD_ID

REQUEST = b"GET / HTTP/1.1\r\n\r\n"


class Host:
    """A server, whose listener notes each write, and can run out of sockets as a board's does."""

    def __init__(self, stack):
        self.stack, self.now, self.body, self.writes, self.faults = stack, 0, [b"page"], [], []
        self.length, self.sockets, self.accepted = 4, 99, []
        self.listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.setblocking, self.close = self.listener.setblocking, self.listener.close
        self.server = Server(self, self.answer, self.faults.append)
        stack.callback(self.server.close)

    def answer(self, request):
        yield True
        if request[1] == "/late":
            raise Denied(409, "Too late.")
        return 200, head_for("text/plain", self.length), self.body

    def accept(self):
        connection, address = self.listener.accept()
        if self.open_count() >= self.sockets:
            connection.close()
            raise RuntimeError("Out of sockets")
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.accepted.append(connection)

        def send(data):
            self.writes.append(len(data))
            return connection.send(data)

        return mock.Mock(wraps=connection, send=send), address

    def open_count(self):
        return sum(connection.fileno() >= 0 for connection in self.accepted)

    def run(self, milliseconds):
        for _ in range(milliseconds // 2):
            self.now += 2
            self.server.attend(self.now)

    def call(self, request=REQUEST, milliseconds=50):
        phone = self.stack.enter_context(socket.create_connection(self.listener.getsockname(), 1))
        phone.sendall(request)
        self.run(milliseconds)
        return phone


@pytest.fixture
def host():
    with ExitStack() as stack:
        yield Host(stack)


@pytest.mark.parametrize(
    ("asked", "status"),
    [(REQUEST, b"200"), (b"GET /late HTTP/1.1\r\n\r\n", b"409"), (b"nonsense\r\n", b"400")],
)
def test_the_phone_is_left_to_hang_up_first(host, asked, status):
    phone = host.call(asked)
    assert phone.recv(999).split()[1] == status
    host.run(800)
    assert host.open_count() == 1
    phone.close()
    host.run(10)
    assert host.open_count() == 0


@pytest.mark.parametrize("chatter", [b"", b"more"])
def test_one_that_never_hangs_up_has_a_second(host, chatter):
    phone = host.call()
    for _ in range(9):
        phone.sendall(chatter)
        host.run(100)
    assert host.open_count() == 1
    host.run(100)
    assert host.open_count() == 0


def test_those_that_linger_give_way_before_one_that_has_yet_to_ask(host):
    slow = host.call(b"")
    phones = [host.call() for _ in range(MOST_CLIENTS)]
    host.run(100)
    assert all(phone.recv(999).endswith(b"page") for phone in phones)
    assert host.open_count() == MOST_CLIENTS
    slow.sendall(REQUEST)
    host.run(20)
    assert slow.recv(999).endswith(b"page")


def test_more_phones_than_places_wait_their_turn(host):
    host.body, host.length = [b"." * 1460] * 20, 29_200
    phones = [host.call(b"", 0) for _ in range(MOST_CLIENTS + 3)]
    host.run(30)  # a board hands over a request only some time after its connection
    for phone in phones:
        phone.sendall(REQUEST)
    for phone in phones:
        host.run(300)
        assert phone.recv(65536).split()[1] == b"200"
        phone.close()


def test_out_of_sockets_loses_one_call_and_makes_room_for_the_next(host):
    host.sockets = 2
    for _ in range(3):
        host.call()
    assert host.call().recv(999).endswith(b"page")
    assert host.faults == []


@pytest.mark.parametrize("sizes", [[], [4], [7] * 500, [1024] * 5, [3, 9000, 0, 5]])
def test_every_write_but_the_last_fills_a_segment(host, sizes):
    host.body = [bytes([65 + index % 26]) * size for index, size in enumerate(sizes)]
    host.length = sum(sizes)
    heard = host.call().recv(65536)
    assert heard.partition(b"\r\n\r\n")[2] == b"".join(host.body)
    assert host.writes == [1460] * (len(heard) // 1460) + [len(heard) % 1460]


def test_a_fault_part_way_through_a_body_is_reported_and_stops_nothing(host):
    def broken():
        yield b"pa"
        raise MemoryError

    host.body = broken()
    assert host.call().recv(999) == b""
    host.body = [b"page"]
    assert host.call().recv(999).endswith(b"page")
    assert [type(fault) for fault in host.faults] == [MemoryError]


@pytest.mark.parametrize(("length", "status"), [(400, b"200"), (401, b"414")])
def test_a_first_line_may_have_400_bytes(host, length, status):
    line = b"GET /".ljust(length - len(b" HTTP/1.1"), b"a") + b" HTTP/1.1"
    assert host.call(line + b"\r\n\r\n").recv(999).split()[1] == status


def test_a_board_on_circuitpython_9_says_that_phones_need_10(switch_on):
    player = switch_on(board_id=BOARD_ID)
    nine = {"name": "circuitpython", "version": (9, 2, 9, "")}
    with mock.patch("sys.implementation", SimpleNamespace(**vars(sys.implementation) | nine)):
        player.pick("Jets", "Phones")
    assert "Phones need CircuitPython 10" in " ".join(player.machine.transcript.lines())
