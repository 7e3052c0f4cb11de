"""The product's code.py, with stand-ins for a radio and for the sockets of phones that call it."""

from __future__ import annotations

import gc
import sys
import time
from errno import EAGAIN

import inputs

import boards
from shell.app import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from typing import Any


class Call:
    """One connection. It keeps only the start of its reply, so the heap is the server's."""

    def __init__(self, request: str) -> None:
        self.request, self.head = request.encode(), b""
        self.size, self.is_closed = 0, False

    def setblocking(self, flag: bool) -> None:
        pass

    def recv_into(self, buffer: bytearray, size: int) -> int:
        buffer[: len(self.request)] = self.request
        return len(self.request)

    def send(self, data: bytes) -> int:
        self.head, self.size = self.head or bytes(data), self.size + len(data)
        return len(data)

    def close(self) -> None:
        self.is_closed = True

    def member(self, name: str) -> str:
        """Return a text from the start of the reply's JSON."""
        return self.head.partition(f'"{name}":"'.encode())[2].partition(b'"')[0].decode()


class Air:
    """`wifi`, its radio, `socketpool`, a pool and the listener, all in one."""

    AF_INET = SOCK_STREAM = SOL_SOCKET = SO_REUSEADDR = 0
    ap_active, ipv4_address_ap = True, "192.168.4.1"

    def __init__(self) -> None:
        self.radio = self
        self.calls: list[Call] = []
        self.SocketPool = self.socket = self.setsockopt = lambda *_: self
        self.bind = self.listen = self.setblocking = lambda *_: None

    def accept(self) -> tuple[Call, None]:
        if not self.calls:
            raise OSError(EAGAIN)
        return self.calls.pop(), None


def ask(name: str, method: str, target: str) -> Generator[None, None, Call]:
    """Make a request. Note its microseconds, those of its longest step, and its reply's size."""
    call, steps = Call(f"{method} {target} HTTP/1.1\r\nHost: 192.168.4.1\r\n\r\n"), []
    air.calls.append(call)
    resident = list(sys.modules)
    while not call.is_closed:
        yield
        unload_since(resident)
        if not air.calls:
            steps.append(step_us)
    if call.head[9:10] != b"2":
        raise ValueError(call.head)
    requests.setdefault(name, []).append((sum(steps), max(steps), call.size))
    return call


def play(seats: list[list[str]]) -> Generator[None, None, None]:
    from phones.signing import in_hex, mask, sign

    for letter, secret, phone, dials in seats:
        seat = f"seat={letter}&phone={phone}"
        view = f"/seat?{seat}&mac={sign(secret, 'seat', letter, phone)}"
        yield from ask("page", "GET", "/")
        seen = yield from ask("new view", "POST", view)
        yield from ask("poll", "POST", f"{view}&have={seen.member('version')}")
        yield from ask("scene", "GET", "/scene")
        yield from ask("history", "GET", "/history?from=0")
        if letter == seats[0][0]:  # the other's lock would bring the handheld's next screen
            ticket, pick = seen.member("ticket"), in_hex(mask(secret, "pick", "0", dials.encode()))
            mac = sign(secret, "answer", letter, phone, ticket, "0", pick)
            target = f"/answer?{seat}&ticket={ticket}&nonce=0&pick={pick}&mac={mac}"
            yield from ask("lock", "POST", target)
    gc.collect()
    inputs.answer({"used": gc.mem_alloc(), "requests": requests})  # type: ignore[attr-defined]


def unload_since(resident: list[str]) -> None:
    """Unload what a step imported: a Pico cannot hold a replay's code and the words at once."""
    for name in list(sys.modules):
        package, _, module = name.rpartition(".")
        if name not in resident and not name.startswith("phones"):
            sys.modules.pop(name).__dict__.clear()
            if hasattr(sys.modules[package], module):  # `engine` holds none
                delattr(sys.modules[package], module)
    gc.collect()


def serial_line() -> str | None:
    """Take a step of the script, and start the clock: the loop attends to the phones next."""
    global began, script
    line = read_line()
    if line == "heap":
        gc.collect()
        inputs.answer({"used": gc.mem_alloc()})  # type: ignore[attr-defined]
    elif line == "call":
        script = play(inputs.read())
    for _ in script:
        break
    began = time.monotonic_ns()
    return line


def end_step() -> None:
    global began, step_us
    if began:
        began, step_us = 0, (time.monotonic_ns() - began) // 1000


def sleep(milliseconds: int) -> None:
    end_step()
    nap(milliseconds)


def key_event() -> Any:
    end_step()
    return read_key()


air: Any = Air()
sys.modules["wifi"] = sys.modules["socketpool"] = air
requests: dict[str, list[tuple[int, int, int]]] = {}
script: Iterable[None] = ()
began = step_us = 0

board: Any = boards.find()
board.network = "radio"
read_line, nap, read_key = board.serial_line, board.sleep, board.key_event
board.serial_line, board.sleep, board.key_event = serial_line, sleep, key_event
run(board)
