"""One power-on under MicroPython. The modules beside this one stand in for hardware, and only that.

It presses keys.txt, keeps its flash in store.bin, and logs the I2C bus to bus.txt: a line of hex
for each message, and an empty line whenever the screen has come to rest.
"""

import builtins
import gc
import sys

# As sim.handheld.machine times them.
PRESS_MS, HOLD_MS, QUIET_MS = 30, 1200, 100
_TICKS_PERIOD = 1 << 29
_FIRST_TICK = _TICKS_PERIOD - 65_000

now = until = drawing_calls = 0
scanners = []
sleep_memory = bytearray(256)
bus = open("bus.txt", "w")  # noqa: SIM115
with open("store.bin", "rb") as _file:
    nvm = bytearray(_file.read())


class Reload(BaseException):
    """The program asks to be run again, with the power on throughout."""


class _Collector:
    collect = gc.collect

    def mem_free():
        return gc.mem_free() // 2  # as a board would count it: its words are half as wide

    def mem_alloc():
        return gc.mem_alloc() // 2


def ticks_ms():
    return (_FIRST_TICK + now) % _TICKS_PERIOD


def sleep(seconds):
    """Time passes only here, and this is where keys are pressed."""
    global now, until
    now += round(seconds * 1000)
    if now >= until:
        until += next(_waits)
        while now > until:
            until += next(_waits)


def _settle():
    drawn = None
    while drawn != drawing_calls:
        drawn = drawing_calls
        yield QUIET_MS
    bus.write("\n")


def _switch(key, closed):
    for scanner in scanners:
        scanner.note(key, closed)


def _fingers():
    """Yields each wait in milliseconds, and cuts the power after the last key."""
    yield from _settle()
    with open("keys.txt") as file:
        for line in file:
            key = line.strip().replace("hold-", "")
            _switch(key, True)
            yield HOLD_MS if line.startswith("hold-") else PRESS_MS
            _switch(key, False)
            yield from _settle()
    bus.flush()
    with open("store.bin", "wb") as file:
        file.write(nvm)
    sys.exit(0)


_waits = _fingers()


def power_on():
    sys.modules["gc"] = _Collector
    lasting, plain_import = list(sys.modules), builtins.__import__
    while True:
        try:
            __import__("code")
            return
        except Reload:
            scanners.clear()
            builtins.__import__ = plain_import
        for name in list(sys.modules):
            if name not in lasting:
                module = sys.modules.pop(name)
                if hasattr(module, "__file__"):  # emptied, or a stale pointer could keep it all
                    module.__dict__.clear()
        gc.collect()
