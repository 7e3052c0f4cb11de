"""Records one of each request that a page makes, with the simulated handheld's reply."""

import json
import socket
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlsplit

from phones.signing import mask, sign
from sim.bench.board import Failed
from sim.bench.serving import stores
from sim.handheld.flash import Flash
from sim.handheld.hardware.radio import BOARD_ID, Radio
from sim.handheld.machine import Machine
from sim.handheld.player import Player

_LOOPBACK = "127.0.0.1"
_PATIENCE_MS = 5000
_NEWS = 2  # actions that a page has missed, when its view has changed
_NONCE = "0123456789abcdef"
_OF_EVERY_REPLY = "Cache-Control"  # the server adds this line, and those after it


@dataclass(frozen=True)
class Exchange:
    method: str
    target: str
    status: int
    lines: str  # of the reply's head
    body: bytes

    @property
    def line(self) -> str:
        return f"{self.method} {self.target} HTTP/1.1"

    @property
    def request(self) -> tuple[str, str, dict[str, str]]:
        """Return the request as the server parses it."""
        address = urlsplit(self.target)
        return self.method, address.path, dict(parse_qsl(address.query)) or {"": ""}

    def is_reply(self, heard: str) -> bool:
        """Return whether a phone that heard these bytes, as Latin-1, got this reply whole."""
        head, _, body = heard.partition("\r\n\r\n")
        return head.startswith(f"HTTP/1.1 {self.status} ") and body.encode("latin-1") == self.body


def record() -> dict[str, Exchange]:
    """Record a page's requests as four players set their dials in Jets, where views are largest."""
    _, store, ((letter, secret, phone), *_) = stores("jets")
    with Radio(_LOOPBACK, 0) as radio:
        settings = radio.settings() | {"TALLYHO_MOTION": 0}
        with Machine(Flash(image=store), settings, BOARD_ID, False, radio.modules()) as machine:
            Player(machine).pick("Resume")
            ask = partial(_ask, machine, radio.port)
            seat, mac = f"seat={letter}&phone={phone}", sign(secret, "seat", letter, phone)
            found = {"page": ask("GET", "/"), "view": ask("POST", f"/seat?{seat}&mac={mac}")}
            view = json.loads(found["view"].body)
            found["poll"] = ask("POST", f"/seat?{seat}&have={view['version']}&mac={mac}")
            found["scene"] = ask("GET", "/scene")
            found["history"] = ask("GET", "/history?from=0")
            found["news"] = ask("GET", f"/history?from={view['match']['length'] - _NEWS}")
            ticket, pick = view["own"]["ticket"], mask(secret, "pick", _NONCE, b"0,0").hex()
            mac = sign(secret, "answer", letter, phone, ticket, _NONCE, pick)
            fields = f"{seat}&ticket={ticket}&nonce={_NONCE}&pick={pick}&mac={mac}"
            return found | {"answer": ask("POST", "/answer?" + fields)}


def _ask(machine: Machine, port: int, method: str, target: str) -> Exchange:
    heard = b""
    with socket.create_connection((_LOOPBACK, port)) as phone:
        phone.sendall(f"{method} {target} HTTP/1.1\r\n\r\n".encode())
        phone.shutdown(socket.SHUT_WR)
        phone.setblocking(False)
        for _ in range(_PATIENCE_MS // 10):
            machine.run(10)
            try:
                while part := phone.recv(65536):
                    heard += part
                break
            except BlockingIOError:
                pass
    head, _, body = heard.partition(b"\r\n\r\n")
    first, _, lines = head.decode().partition("\r\n")
    if not first.startswith("HTTP/1.1 2"):
        raise Failed(f"{target} got {body!r}: {machine.serial.getvalue()}")
    return Exchange(method, target, int(first.split()[1]), lines.split(_OF_EVERY_REPLY)[0], body)
