"""The product's code.py, with stand-ins for a radio and for the sockets of phones that play."""

from __future__ import annotations

import gc
import hashlib
import json
import sys
from binascii import hexlify
from errno import EAGAIN

from supervisor import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from typing import Any

    Script = Generator[None, None, Any]

_NONCE = "0123456789abcdef"
_MOST_LOOKS = 50  # for a seat that is asked something


class Pico2W:
    board_id = "raspberry_pi_pico2_w"


class Call:
    """One connection, whose phone hangs up when it has its reply."""

    def __init__(self, request: str) -> None:
        self.request, self.is_closed = request.encode(), False
        self.parts: list[bytes] = []

    def setblocking(self, flag: bool) -> None:
        pass

    def recv_into(self, buffer: bytearray, size: int) -> int:
        request, self.request = self.request, b""
        buffer[: len(request)] = request
        return len(request)

    def send(self, data: bytes) -> int:
        self.parts.append(bytes(data))
        return len(data)

    def close(self) -> None:
        self.is_closed = True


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


def hmac(secret: str, text: str) -> bytes:
    """Return an HMAC-SHA1. The product's own cannot be called, as the build renames it."""
    key, digest = secret.encode() + bytes(64 - len(secret)), text.encode()
    for pad in (0x36, 0x5C):
        digest = hashlib.new("sha1", bytes([byte ^ pad for byte in key]) + digest).digest()
    return digest


def sign(secret: str, *words: str) -> str:
    return hexlify(hmac(secret, " ".join(words))).decode()


def mask(secret: str, pick: str) -> str:
    stream = hmac(secret, f"pick {_NONCE} 0") + hmac(secret, f"pick {_NONCE} 1")
    padded = pick.encode() + b" " * len(stream)
    return hexlify(bytes([key ^ padded[at] for at, key in enumerate(stream)])).decode()


def ask(name: str, method: str, target: str) -> Script:
    """Make a request, and return its reply. Note its time, its longest step, and its size."""
    call, waits = Call(f"{method} {target} HTTP/1.1\r\nHost: 192.168.4.1\r\n\r\n"), []
    air.calls.append(call)
    while not call.is_closed:
        yield
        if not air.calls:
            waits.append(served_ms)
    head, _, body = b"".join(call.parts).partition(b"\r\n\r\n")
    if head[9:10] != b"2":
        raise ValueError(target, head[:12], body)
    figures = sum(waits), max(waits), len(body)
    requests[name] = [max(pair) for pair in zip(figures, requests.get(name, figures))]  # noqa: B905
    return json.loads(body) if body and name != "page" else None


def look(name: str, seat: list[str], have: str = "") -> Script:
    letter, secret, phone = seat
    mac = sign(secret, "seat", letter, phone)
    return ask(name, "POST", f"/seat?seat={letter}&phone={phone}&have={have}&mac={mac}")


def answer(seat: list[str], own: Any) -> Script:
    """Answer a seat's question with its first choice, which is a shot if there is one."""
    (letter, secret, phone), question = seat, own["ask"]
    numbers = [len(part["choices"]) // 2 for part in question.get("parts", ())] or [0]
    swing = "choices" in question and question["choices"][0].get("free")
    pick = ",".join(map(str, numbers + [swing["angle"]] if swing else numbers))
    if swing:
        yield from ask("try", "GET", f"/try?seat={letter}&pick={pick}")
    pick = mask(secret, pick)
    mac = sign(secret, "answer", letter, phone, own["ticket"], _NONCE, pick)
    fields = f"seat={letter}&phone={phone}&ticket={own['ticket']}&nonce={_NONCE}&pick={pick}"
    return (yield from ask("answer", "POST", f"/answer?{fields}&mac={mac}"))


def take_turn(seats: list[list[str]]) -> Script:
    """Answer for the first seat that is asked anything, as soon as one is."""
    for _ in range(_MOST_LOOKS):
        match = (yield from ask("view", "GET", "/view"))["match"]
        if match["over"]:
            return
        if match["asked"]:
            seat = seats[match["asked"][0]]
            own = (yield from look("view", seat))["own"]
            if own["ask"]:
                yield from answer(seat, own)
                return
    raise ValueError("no seat is asked anything")


def play(seats: list[list[str]], answers: int) -> Script:
    yield from ask("page", "GET", "/")
    yield from look("poll", seats[0], (yield from look("view", seats[0]))["version"])
    yield from ask("scene", "GET", "/scene")
    told = (yield from ask("history", "GET", "/history?from=0"))["to"]
    for _ in range(answers):
        yield from take_turn(seats)
        told = (yield from ask("history", "GET", f"/history?from={told}"))["to"]
    report()


def report() -> None:
    gc.collect()
    used = gc.mem_alloc()  # type: ignore[attr-defined]
    inputs.answer({"used": used, "requests": requests, "unread_ms": longest_unread_ms})


def serial_line() -> None:
    """Take a step of the script, off the clock, and start that: the server's turn comes next."""
    global script, began_at, unread_since
    paused_at, line = ticks_ms(), read_line()
    if line == "heap":
        report()
    elif line == "call":
        script = play(**inputs.read())
    for _ in script:
        break
    else:
        script = ()
    began_at = ticks_ms()
    unread_since += began_at - paused_at


def ticks() -> int:
    """End the server's turn: after that the loop either reads its clock or yields."""
    global began_at, served_ms
    now = ticks_ms()
    if began_at is not None:
        served_ms = elapsed(now, began_at)
        began_at = None
    return now


def key_event() -> Any:
    global unread_since, longest_unread_ms
    now = ticks_ms()
    if script:
        longest_unread_ms = max(longest_unread_ms, elapsed(now, unread_since))
    unread_since = now
    return read_key()


air: Any = Air()
sys.modules["wifi"] = sys.modules["socketpool"] = air
requests: dict[str, list[int]] = {}
script: Iterable[None] = ()
began_at: int | None = None
served_ms = unread_since = longest_unread_ms = 0

sys.modules["board"] = Pico2W  # type: ignore[assignment]  # so that the heap is claimed as on one
import boards  # noqa: E402

del sys.modules["board"]
import inputs  # noqa: E402

from shell.app import naps  # noqa: E402
from ui.keys import elapsed  # noqa: E402

board: Any = boards.find()
board.network = "radio"
read_line, read_key = board.serial_line, board.key_event
board.serial_line, board.ticks, board.key_event = serial_line, ticks, key_event
for nap in naps(board):
    ticks()
    if not script:  # so the processor rests only when the script is over
        board.sleep(nap)
