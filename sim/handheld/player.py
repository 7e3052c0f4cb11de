"""Someone at the keys who reads the screen: for tests, the benchmark and the manual."""

import random
import re
from collections.abc import Mapping

from sim.handheld.card_answers import card_keys
from sim.handheld.machine import Machine

TITLES = {"jets": "Jets", "biplanes": "Biplanes", "baron": "Beagle & Baron", "solo": "Beagle solo"}
_MODES = {"table": "with pieces", "tracked": "on screen"}
_LONGEST_LIST = 40
_AT_CURSOR = re.compile(r"(No )?\b([FU]\d|[LR]\d\d-\d)")
_TIP = re.compile(r".*  Tip( \d/\d)?\n")  # in the title bar
_KEYS = {"^": "up", "v": "down", "<": "left", ">": "right", "[A]": "a"}


class Stuck(Exception):
    """The screen does not offer what was asked for."""


class Player:
    def __init__(self, machine: Machine, seed: int = 0) -> None:
        self.machine = machine
        self.keys: list[str] = []  # everything pressed, as the words of a key file
        self.reads_tips = False  # or else presses A past each, as soon as it is shown
        self.tips_passed = 0
        self._random = random.Random(seed)

    def sees(self, *texts: str) -> bool:
        screen = self.machine.text()
        return any(text in screen for text in texts)

    def press(self, *words: str) -> None:
        for word in words:
            self._press(word)
            while self.is_at_tip and not self.reads_tips:
                self.tips_passed += 1
                self._press("a")

    def _press(self, word: str) -> None:
        self.keys.append(word)
        self.machine.press(word)
        if self.machine.faulted:
            raise Stuck(self.machine.serial.getvalue())

    @property
    def is_at_tip(self) -> bool:
        return bool(_TIP.match(self.machine.text()))

    def point_at(self, label: str, key: str = "down") -> None:
        """Move to the row that starts with `label`. A game's title must match whole."""
        for _ in range(_LONGEST_LIST):
            row = self.machine.transcript.selected() or ""
            if row == label or (row.startswith(label) and label not in TITLES.values()):
                return
            self.press(key)
        raise Stuck(f"no {label!r} on this screen:\n{self.machine.text()}")

    def pick(self, *labels: str) -> None:
        for label in labels:
            self.point_at(label)
            self.press("a")

    def set(self, label: str, value: str | int) -> None:
        """Turn a row of a form to this value. A mode may be given as a record writes it."""
        self.point_at(label)
        value = _MODES.get(str(value), value)
        for _ in range(2000):
            row = next(line for line in self.machine.transcript.lines() if f"* {label}" in line)
            shown = row.rpartition("<")[2].rstrip(">°")
            if shown == str(value):
                return
            is_past = isinstance(value, int) and shown.lstrip("-").isdigit() and value < int(shown)
            self.press("left" if is_past else "right")
        raise Stuck(f"{label!r} never shows {value!r}")

    def menu(self, *labels: str) -> None:
        self.press("hold-b")
        self.pick(*labels)

    def start(self, game: str, settings: Mapping[str, str | int] | None = None) -> None:
        """Start a new match from the home screen, with these rows of its setup changed."""
        self.pick(TITLES[game])
        if self.sees("A new roster"):
            self.pick("Deal afresh")
        self._start_with(settings)

    def open_mission(self, title: str) -> None:
        """Go from the list of missions, through this one's briefing, to its setup."""
        self.pick(title)
        for _ in range(_LONGEST_LIST):
            if self.sees("You fly  <"):
                return
            self.press("a")
        raise Stuck(f"{title!r} does not open")

    def start_mission(self, title: str, settings: Mapping[str, str | int] | None = None) -> None:
        self.pick("Jets missions")
        self.open_mission(title)
        self._start_with(settings)

    def _start_with(self, settings: Mapping[str, str | int] | None) -> None:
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
        if self.is_at_tip:
            self.press("a")
            return
        if keys := card_keys(self.machine.text(), chance) or self._answer_jets():
            self.press(*keys)
            return
        if self.sees("v Roll"):
            self.press("up")
            if self.sees("in reach"):
                self.press(*[chance.choice(("hold-left", "hold-right"))] * chance.randrange(1, 4))
            self._turn_while("hold-right", "Off the", "Too near")
        elif self.sees("Whom?", "Which?", "Which colour"):
            self.press(chance.choice(("left", "right")))
        elif self.sees("Face"):
            self.press("left", *["down"] * chance.randrange(3))
        self.press("a")

    def _answer_jets(self) -> list[str]:
        """Begin to answer a screen of Jets that A alone will not pass. Return the last keys."""
        chance, footer = self._random, self.machine.text().rpartition("\n")[2]
        if self.sees("Press >"):
            return ["right"]
        if self.sees("Set the dial", "Its dial is?"):
            self.press(*chance.choices(("right", "right", "up"), k=chance.randrange(1, 4)))
            return self.settle_dial()
        if "Move which?" in footer or "Goes first" in footer:
            return [chance.choice(self.offered())]
        if "Crash" in footer or "^ Shoot" in footer:
            return ["up"] if "Shoot" in footer and chance.randrange(3) else self.offered()[-1:]
        if self.sees("Be its eyes"):
            return [chance.choice(("up", "up", "down", "left", "right"))]
        if self.sees("Who is in its arc?", "<> Range", "<> Count"):
            return ["right"] * chance.randrange(1, 4) + ["a"]
        return ["down"] * chance.randrange(2) + ["a"] if "^v Choose" in footer else []

    def offered(self) -> list[str]:
        """List the keys that the footer shows, from the left, except B."""
        footer = self.machine.text().rpartition("\n")[2]
        return [_KEYS[glyph] for glyph in re.findall(r"\[A]|[<>^]|(?<![a-zA-Z])v", footer)]

    def dial_shows(self) -> tuple[str, bool]:
        """Return the maneuver at the dial's cursor, and whether A would set it."""
        found = _AT_CURSOR.search(self.machine.text().partition("\n")[2])
        if not found:
            raise Stuck(f"no dial on this screen:\n{self.machine.text()}")
        return found[2], not found[1]

    def turn_dial_to(self, maneuver: str) -> None:
        """Go across to its turn and then up; on a secret dial's ring, up alone will reach it."""
        for step in range(_LONGEST_LIST):
            name, is_ready = self.dial_shows()
            if name == maneuver and is_ready:
                return
            self.press("up" if name[:-1] == maneuver[:-1] or step > 7 else "right")
        raise Stuck(f"this dial has no {maneuver}")

    def settle_dial(self) -> list[str]:
        """Turn a dial to a maneuver that stays on the table. Return the key that sets it."""
        for step in range(2 * _LONGEST_LIST):
            is_lost = self.sees("Off!") and step < _LONGEST_LIST  # every maneuver may be
            if not is_lost and self.dial_shows()[1]:
                break
            self.press("up" if step % 7 == 6 else "right")
        return ["a"]

    def _turn_while(self, key: str, *warnings: str) -> None:
        for _ in range(_LONGEST_LIST):
            if not self.sees(*warnings):
                return
            self.press(key)
