"""One power-on under MicroPython: it presses keys.txt, and keeps its store in store.bin."""

import gc
import sys

import bitmaptools
import digitalio

from boards.hardware import KEY_ROLES, Board
from boards.settings import Settings
from shell.app import run

PRESS_MS, HOLD_MS, QUIET_MS = 30, 1200, 100


class Display:
    def refresh(self):
        pass


def settle():
    drawn = None
    while drawn != bitmaptools.calls:
        drawn = bitmaptools.calls
        yield QUIET_MS


def fingers():
    """Works the keys as sim.handheld.machine does, yielding each wait in milliseconds."""
    yield from settle()
    with open("keys.txt") as file:
        for line in file:
            digitalio.grounded.add(line.strip().replace("hold-", ""))
            yield HOLD_MS if line.startswith("hold-") else PRESS_MS
            digitalio.grounded.clear()
            yield from settle()


class ScriptedBoard(Board):
    def __init__(self, seed):
        with open("store.bin", "rb") as file:
            super().__init__(Settings(), Display(), bytearray(file.read()), KEY_ROLES)
        self.seed = seed
        self._now = self._until = 0
        self._fingers = fingers()

    def ticks(self):
        return self._now

    def light(self, on):
        pass

    def free_heap(self):
        gc.collect()
        return gc.mem_free() // 2  # as a board would count it: its words are half as wide

    def sleep(self, milliseconds):
        self._now += milliseconds
        if self._now >= self._until:
            try:
                self._until += next(self._fingers)
            except StopIteration:
                with open("store.bin", "wb") as file:
                    file.write(self.store)
                sys.exit(0)

    def report(self, error):
        sys.print_exception(error)
        sys.exit(1)


def play(seed):
    run(ScriptedBoard(seed))
