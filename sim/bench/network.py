"""Has modelled phones call the server for five minutes, on an emulated Pico W's network stack.

A Pico W has a Pico 2 W's stack, but no heap for a match beside it. So the replies are recorded in
the simulator, and the board's server gives those. `serving.py` measures the work of making them.
"""

import json
from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Any

from sim.bench.board import Failed, answers_in, probe_source, say
from sim.bench.figures import Figure, number
from sim.bench.traffic import Exchange, record
from sim.compile.stripping import strip
from sim.entry import ROOT
from sim.rig.emulator import Rig

ROWS = ("network_failures", "network_heap", "network_pool", "network_page", "network_key")
_PHONES, _SECONDS = 4, 300
_POLL_MS, _POLL_PATIENCE_MS, _PAGE_PATIENCE_MS = 500, 2500, 15_000
_POLLS_TO_A_CHANGE = 6  # so the match moves on every three seconds
_WARM_UP_SECONDS = 5
_SOURCES = (
    "boards/__init__.py",
    "boards/heap.py",
    "boards/keys/switches.py",
    "boards/net/radio.py",
    "lib/phones/server.py",
    "lib/ui/keys.py",
)
_HEADERS = f"Host: 192.168.4.1\r\nUser-Agent: {'x' * 400}\r\n\r\n"  # as long as a browser's
_REPORT = {
    "ms": _POLL_MS,
    "phones": [[{"request": "GET /report HTTP/1.1\r\n\r\n", "pause_ms": 0, "patience_ms": 2500}]],
}


def measure(pico_w: Rig, seconds: int = _SECONDS, phones: int = _PHONES) -> list[Figure]:
    say(f"network: {phones} phones for {seconds} s")
    exchanges = record()
    scripts = [list(islice(_script(phone), 4 * seconds)) for phone in range(phones)]
    calls = [[_call(name, exchanges[name], pause) for name, pause in one] for one in scripts]
    warm_up, main = ({"ms": 1000 * span, "phones": calls} for span in (_WARM_UP_SECONDS, seconds))
    spells = pico_w.run_phones(_files(exchanges), [warm_up, _REPORT, main, _REPORT])
    serial = "".join(spell["serial"] for spell in spells)
    if "Traceback" in serial or len(spells) < 4:
        cause = serial[max(0, serial.find("Traceback")) :].partition("\x1b")[0]
        raise Failed("probe network: " + (" ".join(cause.split()) or "the board stopped"))
    _, before, played, after = spells
    made = [
        (name, call)
        for script, own in zip(scripts, played["calls"], strict=True)
        for (name, _), call in zip(script, own, strict=False)
    ]
    return _of_phones(made, exchanges) + _of_board(before, played, after)


def _script(phone: int) -> Iterator[tuple[str, int]]:
    """Yield each request of a page, and the pause before it. All phones start at once."""
    yield from (("page", 0), ("view", 0), ("scene", 0), ("history", 0))
    for change in count():
        yield from [("poll", _POLL_MS)] * (_POLLS_TO_A_CHANGE - 1)
        yield "answer" if change % _PHONES == phone else "view", _POLL_MS
        yield "news", 0


def _call(name: str, exchange: Exchange, pause_ms: int) -> dict[str, Any]:
    return {
        "request": f"{exchange.line}\r\n{_HEADERS}",
        "pause_ms": pause_ms,
        "patience_ms": _PAGE_PATIENCE_MS if name == "page" else _POLL_PATIENCE_MS,
    }


def _files(exchanges: Mapping[str, Exchange]) -> dict[str, bytes]:
    files = {path: strip((ROOT / path).read_text("utf-8")).encode() for path in _SOURCES}
    files |= {"code.py": probe_source("network"), "inputs.py": probe_source("inputs")}
    replies = [
        (one.request, one.status, one.lines, name if one.body else "")
        for name, one in exchanges.items()
    ]
    files |= {name: one.body for name, one in exchanges.items() if one.body}
    return files | {"probe.json": json.dumps(replies).encode()}


def _of_phones(made: list[tuple[str, Any]], exchanges: Mapping[str, Exchange]) -> list[Figure]:
    failed = [call for name, call in made if not exchanges[name].is_reply(call["heard"])]
    slowest = max((call["ms"] for name, call in made if name != "page"), default=0)
    about = f"of {len(made):,}; the slowest but for the page took {number(slowest)} ms"
    page_ms = max(call["ms"] for name, call in made if name == "page")
    page_kb = number(len(exchanges["page"].body) / 1024)
    return [
        Figure("network_failures", len(failed), about),
        Figure("network_page", page_ms, f"{page_kb} KB, to all at once"),
    ]


def _of_board(before: Any, played: Any, after: Any) -> list[Figure]:
    least = f"{number(played['least_free'] / 1024)} KB of {number(before['free'] / 1024)}"
    pool = Figure("network_pool", max(0, before["free"] - after["free"]), f"{least} stayed free")
    reports = answers_in(before["serial"] + after["serial"])
    if len(reports) < 2:  # the board no longer answers
        return [pool, Figure("network_heap", None), Figure("network_key", None)]
    first, last = reports
    return [
        pool,
        Figure("network_heap", max(0, last["used"] - first["used"])),
        Figure("network_key", last["longest_ms"], "for the server and the stack alone"),
    ]
