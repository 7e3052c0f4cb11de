"""Someone at the keys who reads the screen: for tests, the benchmark and the manual."""

import random
from collections.abc import Mapping

from sim.handheld.card_answers import card_keys
from sim.handheld.machine import Machine

TITLES = {"jets": "Jets", "biplanes": "Biplanes", "baron": "Beagle & Baron", "solo": "Beagle solo"}
_LONGEST_LIST = 40


class Stuck(Exception):
    """The screen does not offer what was asked for."""


class Player:
    def __init__(self, machine: Machine, seed: int = 0) -> None:
        self.machine = machine
        self.keys: list[str] = []  # everything pressed, as the words of a key file
        self._random = random.Random(seed)

    def sees(self, *texts: str) -> bool:
        screen = self.machine.text()
        return any(text in screen for text in texts)

    def press(self, *words: str) -> None:
        for word in words:
            self.keys.append(word)
            self.machine.press(word)
            if self.machine.faulted:
                raise Stuck(self.machine.serial.getvalue())

    def point_at(self, label: str, key: str = "down") -> None:
        for _ in range(_LONGEST_LIST):
            if (self.machine.transcript.selected() or "").startswith(label):
                return
            self.press(key)
        raise Stuck(f"no {label!r} on this screen:\n{self.machine.text()}")

    def pick(self, *labels: str) -> None:
        for label in labels:
            self.point_at(label)
            self.press("a")

    def set(self, label: str, value: str | int) -> None:
        """Turn a row of a form to this value."""
        self.point_at(label)
        for _ in range(2000):
            row = next(line for line in self.machine.transcript.lines() if f"* {label}" in line)
            shown = row.rpartition("<")[2].rstrip(">°")
            if shown == str(value):
                return
            self.press("left" if isinstance(value, int) and value < int(shown) else "right")
        raise Stuck(f"{label!r} never shows {value!r}")

    def menu(self, *labels: str) -> None:
        self.press("hold-b")
        self.pick(*labels)

    def start(self, game: str, settings: Mapping[str, str | int] | None = None) -> None:
        """From the home screen into a new match, with these rows of its setup changed."""
        self.pick(TITLES[game])
        for label, value in (settings or {}).items():
            self.set(label, value)
        self.point_at("Start", "up")
        self.press("a")
        if self.sees("is not finished", "Drop it and start"):
            self.pick("Drop it")

    @property
    def finished(self) -> bool:
        return self.sees("Game over")

    def play(self, screens: int = 5000) -> None:
        """Answer this many screens, or until the match is over."""
        for _ in range(screens):
            if self.finished:
                return
            self.answer()

    def answer(self) -> None:
        """Give the screen an answer that moves the match on, looking round a little first."""
        chance = self._random
        if keys := card_keys(self.machine.text(), chance):
            self.press(*keys)
            return
        if self.sees("Press >"):
            self.press("right")
            return
        if self.sees("Set the dial"):
            self.press(*["right"] * chance.randrange(3))
            self._turn_while("right", "Off!")
        elif self.sees("Swing your"):
            self.press("up")
            if self.sees("None in"):
                self.press(*[chance.choice(("hold-left", "hold-right"))] * chance.randrange(1, 4))
            self._turn_while("hold-right", "Off the", "Too near")
        elif self.sees("< Collide", ": shoot?"):
            self.press(chance.choice(("up", "a" if self.sees("[A] No shot") else "down")))
            return
        elif self.sees("Whom?", "Which?", "Which colour"):
            self.press(chance.choice(("left", "right")))
        elif self.sees("Face", "Count"):
            self.press(*["down"] * chance.randrange(3))
        self.press("a")

    def _turn_while(self, key: str, *warnings: str) -> None:
        for _ in range(_LONGEST_LIST):
            if not self.sees(*warnings):
                return
            self.press(key)
