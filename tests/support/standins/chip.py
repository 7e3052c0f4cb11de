"""One power-on under MicroPython. The modules beside this one stand in for hardware, and only that.

It presses keys.txt, keeps its flash in store.bin, and logs the I2C bus to bus.txt: a line of hex
for each message, and an empty line whenever the screen has come to rest. At a reload it prints
what outlasts one, and ends: run it again with those words as its arguments.
"""

import gc
import sys

# As sim.handheld.machine times them.
PRESS_MS, HOLD_MS, QUIET_MS = 30, 1200, 100
_TICKS_PERIOD = 1 << 29
_FIRST_TICK = _TICKS_PERIOD - 65_000

_is_reloaded = len(sys.argv) > 1
now, until, step = map(int, sys.argv[1:4]) if _is_reloaded else (0, 0, 0)
sleep_memory = bytearray(bytes(map(int, sys.argv[4:])) or 256)
del sys.argv[1:]
drawing_calls = 0
scanners = []
bus = open("bus.txt", "a" if _is_reloaded else "w")  # noqa: SIM115
with open("store.bin", "rb") as _file:
    nvm = bytearray(_file.read())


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
    """Yields each wait in milliseconds, and cuts the power after the last key.

    Each key takes two steps: it is held, and then it is let go until the screen is at rest.
    """
    global step
    if not step % 2:
        yield from _settle()
    with open("keys.txt") as file:
        for number, line in enumerate(file):
            key = line.strip().replace("hold-", "")
            if step == 2 * number:
                step += 1
                _switch(key, True)
                yield HOLD_MS if line.startswith("hold-") else PRESS_MS
            if step == 2 * number + 1:
                step += 1
                _switch(key, False)
                yield from _settle()
    _stop()


def _stop():
    bus.flush()
    with open("store.bin", "wb") as file:
        file.write(nvm)
    sys.exit(0)


def reload():
    """Ends the process, as only a new one has forgotten its names and has a heap in one piece."""
    print(now, until, step)
    for byte in sleep_memory:
        print(byte)
    _stop()


_waits = _fingers()


def power_on():
    sys.modules["gc"] = _Collector
    __import__("code")
