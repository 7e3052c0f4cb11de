"""What `tallyho run --phones` adds to a simulator: an address, and a life after the keys."""

import io
import signal
import sys
import threading
import time

from boards.net import lan
from sim.errors import BadInput
from sim.handheld.hardware.radio import Radio
from sim.handheld.machine import Machine

DEFAULT_PORT = 8080  # always the same, so that open pages find a simulator that has restarted
_MOST_PORT = 65535
_EVERY_ADDRESS = "0.0.0.0"
_SLICE_MS = 10


def open_radio(address: str) -> Radio:
    """Open a radio at HOST:PORT, where either may be left out."""
    host, port = _split(address)
    try:
        own = lan.own_address() if host in ("", _EVERY_ADDRESS) else ""
    except OSError as error:
        advice = f"join the phones' Wi-Fi, or try it here with --phones 127.0.0.1:{DEFAULT_PORT}"
        raise BadInput(f"--phones: {error}; {advice}") from error
    try:
        return Radio(host or own, port, seen_at=own)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        why = getattr(error, "strerror", error)
        raise BadInput(
            f"--phones: cannot serve at {host or own}:{port}: {why}; give another HOST:PORT, "
            "where port 0 takes a free one"
        ) from error


def _split(address: str) -> tuple[str, int]:
    host, colon, port = (f":{address}" if address.isdigit() else address).partition(":")
    if not colon:
        return host, DEFAULT_PORT
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) <= _MOST_PORT):
        raise BadInput(
            f"--phones {address}: give HOST:PORT, an IPv4 address and a port from 0 to {_MOST_PORT}"
        )
    return host, int(port)


class Announcer(io.StringIO):
    """A serial port whose lines that give an address go to standard output, at once."""

    def __init__(self) -> None:
        super().__init__()
        self._out, self._line = sys.stdout, ""

    def write(self, text: str) -> int:
        *lines, self._line = (self._line + text).split("\n")
        for line in lines:
            if line.startswith(("seat ", "spectators: ")):
                print(line, file=self._out, flush=True)
            else:
                super().write(line + "\n")
        return len(text)


def serve(machine: Machine) -> None:
    """Run the machine in real time, until it is interrupted or terminated, or has a fault."""
    stopped = threading.Event()
    stops = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(stop, lambda *_: stopped.set()) for stop in stops]
    try:
        sys.stdout.flush()
        while not stopped.is_set() and not machine.faulted:
            began = time.monotonic()
            machine.run(_SLICE_MS)
            time.sleep(max(0, began + _SLICE_MS / 1000 - time.monotonic()))
    finally:
        for stop, handler in zip(stops, handlers, strict=True):
            signal.signal(stop, handler)
