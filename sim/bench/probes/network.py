"""The product's heap, radio and server on a Pico W, giving replies that the desktop recorded."""

from __future__ import annotations

import gc
import sys
import time

from supervisor import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from phones.server import Reply, Request, Steps

_NAP_SECONDS = 0.002  # as the product's loop takes while phones are on


class Pico2W:
    board_id = "raspberry_pi_pico2_w"


def read(name: str) -> Iterator[bytes]:
    with open(name, "rb") as file:
        while part := file.read(CHUNK):
            yield part


def answer(request: Request) -> Steps[Reply]:
    """Give the reply that was recorded for a request. `/report` prints our figures."""
    global longest_ms
    yield True
    if request[1] == "/report":
        gc.collect()
        inputs.answer({"used": gc.mem_alloc(), "longest_ms": longest_ms})  # type: ignore[attr-defined]
        longest_ms = 0
        return 204, "", ()
    for recorded, status, lines, name in replies:
        if tuple(recorded) == request:
            return status, lines, read(name) if name else ()
    raise KeyError(request)


def fail(error: Exception) -> None:
    raise error


sys.modules["board"] = Pico2W  # type: ignore[assignment]  # so that the heap is claimed as on one
from boards.net import radio  # noqa: E402, I001
from phones.server import CHUNK, Server  # noqa: E402
from ui.keys import elapsed  # noqa: E402
import inputs  # noqa: E402

replies = inputs.read()
listener = radio.new_socket()
listener.bind((radio.open_access_point("Tallyho", "password"), 80))
listener.listen(16)
server = Server(listener, answer, fail)
print("@@serving")
longest_ms, before = 0, ticks_ms()
while True:
    now = ticks_ms()
    longest_ms, before = max(longest_ms, elapsed(now, before)), now
    server.attend(now)
    time.sleep(_NAP_SECONDS)
