"""A player who presses keys at random, loses power at any byte, and checks every screen."""

import random

from saves.store import Store
from sim.handheld.flash import Flash
from sim.handheld.machine import KEYS, Machine
from sim.handheld.player import Player

ANYWHERE: dict[str, float] = {
    "a": 34,
    "b": 6,
    "up": 7,
    "down": 14,
    "left": 5,
    "right": 16,
    "hold-b": 3,
}
ANYWHERE |= {f"hold-{key}": 1 for key in KEYS if key != "b"}

NEARBY = ANYWHERE | {"a": 16, "b": 2, "hold-b": 0.3, "up": 12, "left": 10}  # seldom backs out

_SLEEP_MS = 301_000
_WRITE_SIZES = (4, 4, 4, 16, 70, 1500)  # bytes: an action, a record, a setup, several of them
_ERASE_STEPS = 4  # the copy, the flag, the store, and the flag again
# The titles of screens that only damage can bring.
_LOSSES = ("Cannot resume", "The save is full", "The save is empty", "No spare copy")


class Flaw(Exception):
    """Something that no user should meet."""


class Interrupted(Exception):
    """The power went or the device slept, so whatever the player was doing is over."""


class Monkey(Player):
    def __init__(self, machine: Machine, seed: int) -> None:
        super().__init__(machine, seed)
        self.chance = random.Random(seed)
        self.has_mishaps = True
        self.titles: set[str] = set()  # the top line of every screen so far
        self.cuts = self.torn_writes = 0

    def press(self, *words: str) -> None:
        """Press keys, risking a mishap before each. Raise Interrupted if one happens."""
        for word in words:
            if self.has_mishaps:
                self._risk_a_mishap()
            self._send(word)
            while self.is_at_tip and self.chance.random() < 0.9:
                self._send("a")

    def mash(self, keys: int, weights: dict[str, float] = NEARBY) -> None:
        self.press(*self.chance.choices(list(weights), list(weights.values()), k=keys))

    def commit(self) -> None:
        """Press an A that saves something, and often cut that write short."""
        if self.chance.random() < 0.25:
            self._doom_a_write()
        self.press("a")

    def doom_an_erase(self) -> None:
        """Have the power fail in one of the next erase's steps, whenever that comes."""
        self.machine.flash.power_fails_in_erase = self.chance.randrange(_ERASE_STEPS)

    def _risk_a_mishap(self) -> None:
        luck = self.chance.random()
        if luck < 0.002:
            self.cut_the_power()
        elif luck < 0.007:
            self._doom_a_write()
        elif luck < 0.0073:
            self.machine.run(_SLEEP_MS)
            self._check_power()
            self._send(self.chance.choice(KEYS))  # it only wakes the screen
            raise Interrupted  # a secret has been covered meanwhile

    def _doom_a_write(self) -> None:
        chance = self.chance
        self.machine.flash.power_fails_after = chance.randrange(chance.choice(_WRITE_SIZES))

    def _send(self, word: str) -> None:
        machine = self.machine
        self.keys.append(word)
        machine.press(word)
        if machine.faulted:
            raise Flaw(machine.serial.getvalue())
        if machine.transcript.flaws:
            raise Flaw(machine.transcript.flaws[0])
        self._check_power()
        lines = machine.transcript.lines()
        if not lines:
            raise Flaw("a blank screen")
        self.titles.add(lines[0])
        if lines[0].startswith(_LOSSES):
            raise Flaw("something saved is lost")

    def _check_power(self) -> None:
        if not self.machine.running:
            self.torn_writes += 1
            self.cut_the_power()

    def cut_the_power(self) -> None:
        flash = self.machine.flash
        self.cuts += 1
        self._send("power")
        if trouble := Store(Flash(image=flash.image)).trouble:
            raise Flaw(f"the store is {trouble}")
        raise Interrupted
