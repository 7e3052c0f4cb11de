"""Keys pressed in the simulator, with what each did there, to press again on a board."""

import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sim.handheld.flash import Flash
from sim.handheld.machine import Machine
from sim.handheld.player import Player

_DIRECTIONS = ("up", "down", "left", "right")


@dataclass(frozen=True)
class Press:
    key: str  # a word of a key file; the boot is "power"
    chosen: str  # the label at the pointer, before
    title_before: str
    title: str
    screen: bytes  # the display's memory
    wire_bytes: int
    modules: frozenset[str]  # the firmware's, loaded when the screen came to rest
    hands_over: bool = False  # whether that screen is a hand-over
    pace_ms: int = 0  # on a board, the next key comes this soon; 0 to wait for rest

    @property
    def moves_cursor(self) -> bool:
        """A tap of a direction that stays under one title, numbers aside."""
        before, after = (re.sub(r"[-\d]", "", title) for title in (self.title_before, self.title))
        return self.key in _DIRECTIONS and before == after

    @property
    def opens_screen(self) -> bool:
        return self.key in ("a", "b", "hold-b", *_DIRECTIONS) and not self.moves_cursor

    def picks(self, *labels: str) -> bool:
        return self.key == "a" and self.chosen.startswith(labels)


@dataclass(frozen=True)
class Recording:
    name: str
    seed: int
    presses: list[Press]  # the boot, then each key
    store_before: bytes
    store_after: bytes
    has_pixels: bool
    files: Mapping[str, bytes] = field(default_factory=dict)  # the players' own, on the drive

    @property
    def keys(self) -> list[str]:
        return [press.key for press in self.presses[1:]]

    @property
    def words(self) -> list[str]:
        """Its keys, as the rig takes them."""
        return [f"{one.key}@{one.pace_ms}" if one.pace_ms else one.key for one in self.presses[1:]]


def settings(seed: int) -> dict[str, int]:
    """For the simulator and the board alike."""
    return {"TALLYHO_SEED": seed, "TALLYHO_MOTION": 0}


class Recorder(Player):
    def __init__(
        self, machine: Machine, seed: int, has_pixels: bool, files: Mapping[str, bytes]
    ) -> None:
        super().__init__(machine, seed)
        self._seed, self._has_pixels, self._store_before = seed, has_pixels, machine.flash.image
        self._files = files
        self._presses: list[Press] = []
        self._wire_bytes = 0
        receive = machine.oled.receive

        def count(message: bytes) -> None:
            self._wire_bytes += 1 + len(message)  # the address goes first
            receive(message)

        machine.oled.receive = count

    @property
    def title(self) -> str:
        return self.machine.text().partition("\n")[0]

    def press(self, *words: str) -> None:
        machine = self.machine
        for word in words:
            chosen, title = machine.transcript.selected() or "", self.title
            self._wire_bytes = 0
            if word.startswith("type:"):
                machine.type(word.removeprefix("type:"))
            else:
                super().press(word)
            screen, modules = bytes(machine.oled.ram), frozenset(machine.interpreter.modules)
            wire, hands_over = self._wire_bytes, self.sees("Press >")
            self._presses.append(
                Press(word, chosen, title, self.title, screen, wire, modules, hands_over)
            )

    def recording(self, name: str) -> Recording:
        store = self.machine.flash.image
        presses = list(self._presses)
        return Recording(
            name, self._seed, presses, self._store_before, store, self._has_pixels, self._files
        )


@contextmanager
def recorder(
    seed: int, pixels: bool, store: bytes = b"", files: Mapping[str, bytes] | None = None
) -> Iterator[Recorder]:
    """A player at a handheld that has just booted."""
    machine = Machine(Flash(image=store), settings(seed), draws=pixels)
    try:
        with tempfile.TemporaryDirectory() as drive, chdir(drive):
            for name, content in (files or {}).items():
                Path(name).write_bytes(content)
            player = Recorder(machine, seed, pixels, files or {})
            player.press("power")
            yield player
    finally:
        machine.power_off()
