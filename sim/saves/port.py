"""A board's store, over its USB serial port."""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import serial

from boards.flash_file import SECTOR
from saves import transfer
from saves.dump import BEGIN, CHECK, END, checksum
from sim.errors import BadInput, Declined

PATIENCE_SECONDS = 8.0
_NO_ANSWER = "no answer; is Tallyho running, with no other program on the port?"
_LOOK = "look at the handheld: a dial is face down, so it asks whether to send its saves"
REFUSALS = {
    transfer.KEPT: "the answer on the handheld was no",
    transfer.UNANSWERED: f"no answer on the handheld in {transfer.ANSWER_MS // 1000} seconds",
}


class Port:
    def __init__(self, name: str, line: serial.Serial) -> None:
        self._name, self._line = name, line
        self._heard = ""

    def read_store(self) -> bytes:
        """Return the store. If a dial is face down, wait for the players to agree."""
        self._say("\r" + transfer.EXPORT)
        end, before = self._hear(END, transfer.CHECKING)
        while end in (transfer.CHECKING, transfer.ASKING):
            if end == transfer.ASKING:
                print(f"tallyho: {_LOOK}", file=sys.stderr, flush=True)
            answers = END, transfer.ASKING, *REFUSALS
            end, before = self._hear(*answers, longer=transfer.ANSWER_MS / 1000)
        if end in REFUSALS:
            raise Declined(f"{self._name}: {REFUSALS[end]}; nothing was copied")
        if not end:
            raise BadInput(f"{self._name}: {_NO_ANSWER}")
        heading, _, digits = before.rpartition(BEGIN)
        try:
            image = bytes.fromhex(digits)
        except ValueError:
            image = b""
        stated = heading.rpartition(CHECK)[2].strip()
        if len(image) != SECTOR or stated != checksum(bytearray(image)):
            raise BadInput(f"{self._name}: the board's answer was garbled; try again")
        return image

    def write_store(self, image: bytes, on_asking: Callable[[], object]) -> str:
        """Send a store, and return the players' answer: RESTORED, KEPT or UNANSWERED."""
        self._say("\r" + transfer.REQUEST)
        answer, _ = self._hear(transfer.READY, transfer.BUSY)
        if answer == transfer.BUSY:
            raise BadInput(f"{self._name}: a match that is not saved is in play; quit it first")
        if not answer:
            raise BadInput(f"{self._name}: {_NO_ANSWER}")
        for at in range(0, len(image.rstrip(b"\xff")), transfer.LINE_BYTES):
            self._send(image[at : at + transfer.LINE_BYTES].hex(), transfer.MORE)
        self._send(transfer.LAST_LINE + checksum(bytearray(image)), transfer.ASKING)
        on_asking()
        outcomes = transfer.RESTORED, transfer.KEPT, transfer.UNANSWERED, transfer.FAILED
        answer, _ = self._hear(*outcomes, longer=transfer.ANSWER_MS / 1000)
        if answer == transfer.FAILED:
            raise BadInput(f"{self._name}: the board's flash did not take the backup; try again")
        if not answer:
            raise BadInput(f"{self._name}: the board fell silent; look at what it holds")
        return answer

    def _send(self, line: str, wanted: str) -> None:
        self._say(line)
        if self._hear(wanted, transfer.GARBLED)[0] != wanted:
            raise BadInput(f"{self._name}: the transfer was garbled; nothing changed, so try again")

    def _say(self, line: str) -> None:
        self._line.write(line.encode() + b"\r")

    def _hear(self, *answers: str, longer: float = 0) -> tuple[str, str]:
        """Wait for one of these answers. Return it ("" on a timeout) and what came before it."""
        deadline = time.monotonic() + PATIENCE_SECONDS + longer
        while not (found := re.search("|".join(answers), self._heard)):
            if time.monotonic() >= deadline:
                return "", self._heard
            self._heard += self._line.read(self._line.in_waiting or 1).decode("ascii", "replace")
        before, self._heard = self._heard[: found.start()], self._heard[found.end() :]
        return found[0], before


@contextmanager
def open_port(name: str) -> Iterator[Port]:
    try:
        with serial.Serial(name, 115200, timeout=0.2, write_timeout=PATIENCE_SECONDS) as line:
            yield Port(name, line)
    except (OSError, ValueError) as error:
        raise BadInput(f"{name}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    """Extract the system's error, which pyserial quotes in one of three ways."""
    quoted = re.search(r"(?:\[Errno |Error\(|: \()(\d+)", str(error))
    if not quoted:
        return str(error)
    number = int(quoted[1])
    return "not a serial port" if number == errno.ENOTTY else os.strerror(number)
