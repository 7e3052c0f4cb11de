"""A simulated Pico 2 W that serves on loopback, and phones that call it over plain sockets."""

import hmac
import json
import re
import socket
from contextlib import ExitStack
from itertools import count
from typing import NamedTuple

import pytest

from sim.handheld.flash import Flash
from sim.handheld.hardware.radio import BOARD_ID, Radio
from sim.handheld.machine import Machine
from sim.handheld.player import Player
from sim.inputs.files import BUILT_IN
from sim.saves.taking_up import read_match, with_match

LOOPBACK = "127.0.0.1"
DIAL = "dial F1 F2 F3 L45-2 R45-2 L90-1 R90-1"
F1, F2, F3, L45, R45 = 6, 7, 8, 4, 10
ON_THE_DIAL = (0, L45, F1, F2, F3, R45, 12)
PLACES = {
    "A1": "350 50 0", "A2": "550 50 0", "B1": "350 850 180", "B2": "550 850 180",
    "C1": "50 450 90", "D1": "850 450 270",
}  # fmt: skip


def jets(*pieces, header="", then="", hp=3):
    """A tracked record, at its first dials."""
    pieces = pieces or ("A1", "A2", "B1", "B2")
    lines = ["game jets", header]
    lines += [f"fighter {piece} Kite hp {hp} atk 3 def 1 {DIAL}" for piece in pieces]
    if "mode table" not in header:
        lines += [f"place {one} {PLACES[one]}" for one in sorted(pieces, key=lambda p: p[::-1])]
    return "\n".join([*lines, then])


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @classmethod
    def of(cls, data):
        head, _, body = data.partition(b"\r\n\r\n")
        first, *lines = head.decode().split("\r\n")
        return cls(int(first.split()[1]), dict(line.split(": ", 1) for line in lines), body)


def is_whole(data):
    head, has_ended, body = data.partition(b"\r\n\r\n")
    length = re.search(rb"Content-Length: (\d+)", head)
    return bool(has_ended) and len(body) >= (int(length[1]) if length else 0)


class Served:
    def __init__(self, radio, flash, settings, draws):
        self.radio = radio
        self.machine = Machine(flash, settings, BOARD_ID, draws, radio.modules())
        self.player = Player(self.machine)

    def address(self, letter):
        """The latest that the firmware has announced for a seat."""
        return re.findall(f"seat {letter}: (.*)", self.machine.serial.getvalue())[-1]

    def resume(self):
        self.player.pick("Resume")

    def connect(self, data=b""):
        client = socket.create_connection((LOOPBACK, self.radio.port))
        client.sendall(data)
        client.setblocking(False)
        return client

    def hear(self, client, within_ms=1500):
        """Return a client's reply, which must be whole within this time, and hang up."""
        data, until = b"", self.machine.chip.now + within_ms
        with client:
            while self.machine.chip.now < until:
                self.machine.run(10)
                try:
                    while part := client.recv(65536):
                        data += part
                    return data
                except ConnectionResetError:
                    return data
                except BlockingIOError:
                    if is_whole(data):
                        return data
        raise AssertionError(f"still open after {within_ms} ms, having heard {data[:80]}")

    def ask(self, method, target):
        request = f"{method} {target} HTTP/1.1\r\nHost: tallyho\r\n\r\n"
        return Reply.of(self.hear(self.connect(request.encode())))

    def get(self, target):
        reply = self.ask("GET", target)
        assert reply.status == 200, reply
        return json.loads(reply.body)

    def watch(self):
        return self.get("/view")["match"]

    def history(self):
        """Every step of the match, a chapter at a time."""
        steps, first, length = [], 0, self.watch()["length"]
        while first < length:
            chapter = self.get(f"/history?from={first}")
            steps, first = steps + chapter["steps"], chapter["to"]
        return steps

    def phone(self, letter, name=None):
        secret = self.address(letter).partition("#" + letter)[2]
        phone = Phone(self, letter, secret, name or letter.lower() * 13)
        phone.look()
        return phone


def sign(secret, *words):
    return hmac.new(secret.encode(), " ".join(words).encode(), "sha1").hexdigest()


def mask(secret, use, nonce, data):
    stream = bytes.fromhex(sign(secret, use, nonce, "0") + sign(secret, use, nonce, "1"))
    return bytes(byte ^ key for byte, key in zip(data.ljust(40), stream, strict=True))


class Phone:
    """A seat's page, as docs/reference/protocol.md describes one."""

    def __init__(self, served, letter, secret, name):
        self.served, self.letter, self.secret, self.name = served, letter, secret, name
        self.ticket, self.match, self.own = "", None, None
        self._nonces = count()

    def look(self):
        mac = sign(self.secret, "seat", self.letter, self.name)
        self.send(("POST", f"/seat?seat={self.letter}&phone={self.name}&mac={mac}"))
        return self.own if self.reply.status == 200 else None

    def send(self, request):
        self.reply = self.served.ask(*request)
        if self.reply.status in (200, 202):
            view = json.loads(self.reply.body)
            self.match, self.own = view["match"], view["own"]
            self.ticket = self.own.get("ticket", "")
        return self.reply.status

    def request(self, *numbers):
        nonce, text = f"{next(self._nonces):016x}", ",".join(map(str, numbers))
        pick = mask(self.secret, "pick", nonce, text.encode()).hex()
        fields = {"seat": self.letter, "phone": self.name, "ticket": self.ticket}
        fields |= {"nonce": nonce, "pick": pick}
        fields["mac"] = sign(self.secret, "answer", *fields.values())
        return "POST", "/answer?" + "&".join(map("=".join, fields.items()))

    def answer(self, *numbers):
        return self.send(self.request(*numbers))

    def labels(self):
        """The open question's choices, each after its group."""
        choices = self.look()["ask"]["choices"]
        return [f"{one.get('group', '')} {one['label']}".strip() for one in choices]

    def tap(self, label):
        assert self.answer(self.labels().index(label)) == 200, self.reply

    def dials(self):
        """The maneuvers that stand, for fighters that have the dial of `jets`."""
        told = self.look()["set"]
        text = mask(self.secret, "set", told["nonce"], bytes.fromhex(told["masked"])).strip()
        return [ON_THE_DIAL[int(index)] for index in text.split(b",") if text]

    def request_to_lock(self, *maneuvers):
        self.look()
        return self.request(*map(ON_THE_DIAL.index, maneuvers))

    def lock(self, *maneuvers):
        return self.send(self.request_to_lock(*maneuvers))


@pytest.fixture
def serve(tmp_path):
    """Boots a handheld with phones on, in a record's match if given one. `seats` are its pilots."""
    stack = ExitStack()

    def boot(record="", seats=(), settings=None, draws=False, flash=None):
        stack.close()
        flash = flash or Flash()
        if record:
            (tmp_path / "match.txt").write_text(record, encoding="utf-8")
            card = BUILT_IN / "card.txt"
            logged = read_match(tmp_path / "match.txt", BUILT_IN / "fighters.csv", card)
            logged.setup.seats[: len(seats)] = seats
            flash = Flash(image=with_match(flash.image, logged, card))
        radio = stack.enter_context(Radio(LOOPBACK, 0))
        settings = {"TALLYHO_SEED": 7, "TALLYHO_MOTION": 0} | radio.settings() | (settings or {})
        served = Served(radio, flash, settings, draws)
        stack.enter_context(served.machine)
        stack.callback(_check, served.machine)
        if record:
            served.resume()
        return served

    with stack:
        yield boot


def _check(machine):
    assert not machine.faulted, machine.serial.getvalue()
    assert machine.transcript.flaws == []
