"""Clients that are slow, broken or too many. Times are by the simulated handheld's own clock."""

import socket
import struct
from errno import EAGAIN
from unittest import mock

import pytest

from calling import F1, Phone, Reply, jets, serve  # noqa: F401

# ruff: noqa: F811
GOOD = b"GET /view HTTP/1.1\r\nHost: tallyho\r\n\r\n"
BAD = {
    b"\x16\x03\x01\x02\x00\xff\n": 400,
    b"\r\n\r\n": 400,
    b"GET\r\n": 400,
    b"GET / HTTP/9\r\n\r\n": 400,
    b"GET view HTTP/1.1\r\n\r\n": 400,
    b"GET /caf\xc3\xa9 HTTP/1.1\r\n\r\n": 400,
    b"GET /history?from=-1 HTTP/1.1\r\n\r\n": 400,
    b"GET /history?from=" + b"9" * 99 + b" HTTP/1.1\r\n\r\n": 400,
    b"GET /../settings.toml HTTP/1.1\r\n\r\n": 404,
    b"GET //view HTTP/1.1\r\n\r\n": 404,
    b"GET /aaaaaaaaaaaa HTTP/1.1\r\n\r\n": 404,
    b"POST /seat?seat=A&phone=aaaaaaaaaaaaa&mac=00 HTTP/1.1\r\n\r\n": 404,
    b"POST /seat?seat=AB&phone=aaaaaaaaaaaaa HTTP/1.1\r\n\r\n": 400,
    b"POST /seat?seat=A HTTP/1.1\r\n\r\n": 400,
    b"GET /try?seat=A&pick=0,1 HTTP/1.1\r\n\r\n": 422,
    b"DELETE / HTTP/1.1\r\n\r\n": 405,
    b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n": 405,
    b"POST /view HTTP/1.1\r\n\r\nbody": 413,
    b"GET /" + b"a" * 500: 414,
    b"GET / HTTP/1.1\r\n" + b"Cookie: crumb\r\n" * 560: 431,
}


def status(served, client, within_ms=100):
    return Reply.of(served.hear(client, within_ms)).status


def goes_on(served):
    """A key is answered, and so is a phone."""
    served.player.press("hold-b")
    assert served.player.sees("Match menu")
    served.player.press("b")
    return served.phone("A").lock(F1, F1) == 200


def test_a_bad_request_is_refused_at_once(serve):
    served = serve(jets())
    saved = served.machine.flash.image
    assert {request: status(served, served.connect(request)) for request in BAD} == BAD
    assert served.machine.flash.image == saved
    assert goes_on(served)


def test_a_secret_that_is_one_letter_out_is_like_any_other_guess(serve):
    served = serve(jets())
    token = served.address("A")[-16:]
    near = token[:-1] + ("a" if token[-1] != "a" else "b")
    guesses = [near, token[:-1], token + "a", token.upper(), "a" * 16]
    phones = [Phone(served, "A", guess, "k" * 13) for guess in guesses]
    replies = [phone.look() or phone.reply for phone in phones]
    assert replies == [replies[0]] * len(guesses) and replies[0].status == 404
    assert goes_on(served)


def test_the_silent_and_the_trickling_have_two_seconds(serve):
    served = serve(jets())
    silent, trickling = served.connect(), served.connect()
    for byte in GOOD[:9]:
        trickling.send(bytes((byte,)))
        served.machine.run(100)
        assert status(served, served.connect(GOOD)) == 200
    assert status(served, silent, 1200) == status(served, trickling) == 408


def test_a_request_may_come_a_byte_at_a_time(serve):
    served = serve(jets())
    client = served.connect()
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in b"GET /view HTTP/1.1\r\nA: b\r\nC: d\r\n\r\n":
        served.machine.run(10)
        client.send(bytes((byte,)))
    assert status(served, client) == 200


def test_half_closed_and_vanished_clients(serve):
    served = serve(jets())
    for request, expected in ((GOOD, 200), (GOOD[:12], 400), (b"", 400)):
        client = served.connect(request)
        client.shutdown(socket.SHUT_WR)
        assert status(served, client) == expected
    for wait_ms in (0, 14, 30):
        client = served.connect(b"GET / HTTP/1.1\r\n\r\n")
        served.machine.run(wait_ms)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        client.close()
    assert goes_on(served)


def test_a_crowd_of_idlers_gives_way_to_a_phone(serve):
    served = serve(jets())
    crowd = [served.connect() for _ in range(60)]
    assert status(served, served.connect(GOOD), 300) == 200
    assert [status(served, client, 2100) for client in crowd] == [503] * 55 + [408] * 5
    assert goes_on(served)


@pytest.fixture
def server(serve):
    """The server alone, with callers that send a request and then never read."""
    serve()
    from phones.server import Server

    def caller():
        def receive(buffer, size):
            buffer[: len(GOOD)] = GOOD
            return len(GOOD)

        return mock.Mock(recv_into=receive, send=mock.Mock(side_effect=OSError(EAGAIN, "")))

    def make(answer, count):
        callers, report = [caller() for _ in range(count)], mock.Mock()
        arrivals = [(one, None) for one in callers] + [OSError(EAGAIN, "")] * 999
        return Server(mock.Mock(accept=mock.Mock(side_effect=arrivals)), answer, report), callers

    return make


def test_clients_that_never_read_are_dropped_and_no_seventh_is_kept(server):
    def answer(request):
        yield True
        return 200, "", [b"page"]

    made, callers = server(answer, 7)
    for now in range(0, 7900, 10):
        made.attend(now)
    assert [one.close.called for one in callers] == [False] * 6 + [True]
    made.attend(8100)
    assert all(one.close.called for one in callers)


def test_a_fault_in_one_answer_is_reported_and_goes_no_further(server):
    made, (caller,) = server(mock.Mock(side_effect=MemoryError), 1)
    made.attend(0)
    assert bytes(caller.send.call_args.args[0]).startswith(b"HTTP/1.1 500")
    made.attend(8000)
    assert made._report.called and caller.close.called
