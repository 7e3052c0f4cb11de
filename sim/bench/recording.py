"""Records keys and their screens in the simulator, so that a board can replay them."""

import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from sim.handheld.flash import Flash
from sim.handheld.machine import KEYS, QUIET_MS, Machine
from sim.handheld.player import Player

_DIRECTIONS = ("up", "down", "left", "right")
_FLIGHT_MS = 3 * QUIET_MS  # the simulator comes to rest sooner after any tap that starts none
_AFTER_A_FLIGHT = "wait:500"  # a board may still be flying, and a key would only skip that


@dataclass(frozen=True)
class Press:
    key: str  # a word of a key file; the boot is "power"
    chosen: str  # the label at the pointer, before
    title_before: str
    title: str
    screen: bytes  # the display's memory
    wire_bytes: int
    hands_over: bool = False  # whether that screen is a hand-over
    pace_ms: int = 0  # on a board, the next key comes this soon; 0 to wait for rest
    is_animating: bool = False  # whether a wait follows, for its animation to end

    @property
    def is_at_rest(self) -> bool:
        """Return whether a board must show this very screen before the next key."""
        return not (self.pace_ms or self.is_animating)

    @property
    def moves_cursor(self) -> bool:
        """Return whether this is a tap of a direction that stays under one title, numbers aside."""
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
    is_animated: bool = False

    @property
    def keys(self) -> list[str]:
        return [press.key for press in self.presses[1:]]

    @property
    def words(self) -> list[str]:
        """Return its keys as the rig takes them."""
        return [f"{one.key}@{one.pace_ms}" if one.pace_ms else one.key for one in self.presses[1:]]


def settings(seed: int, is_animated: bool) -> dict[str, int]:
    """Return the settings that the simulator and the board share."""
    return {"TALLYHO_SEED": seed, "TALLYHO_MOTION": int(is_animated)}


class Recorder(Player):
    def __init__(
        self, machine: Machine, seed: int, has_pixels: bool, files: Mapping[str, bytes]
    ) -> None:
        super().__init__(machine, seed)
        self._seed, self._has_pixels, self._store_before = seed, has_pixels, machine.flash.image
        self._files, self._is_animated = files, bool(machine.settings["TALLYHO_MOTION"])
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

    def _press(self, word: str) -> None:
        began = self.machine.chip.now if self._presses else 0
        self._record(word)
        if self._is_animated and word in KEYS and self.machine.chip.now - began > _FLIGHT_MS:
            self._presses[-1] = replace(self._presses[-1], is_animating=True)
            self._record(_AFTER_A_FLIGHT)

    def _record(self, word: str) -> None:
        machine = self.machine
        chosen, title = machine.transcript.selected() or "", self.title
        self._wire_bytes = 0
        match word.split(":"):
            case "type", line:
                machine.type(line)
            case "wait", milliseconds:
                machine.run(int(milliseconds))
                machine.settle()
            case _:
                super()._press(word)
        screen = bytes(machine.oled.ram)
        wire, hands_over = self._wire_bytes, self.sees("Press >")
        self._presses.append(Press(word, chosen, title, self.title, screen, wire, hands_over))

    def recording(self, name: str) -> Recording:
        stores = self._store_before, self.machine.flash.image
        presses = list(self._presses)
        return Recording(
            name, self._seed, presses, *stores, self._has_pixels, self._files, self._is_animated
        )


@contextmanager
def recorder(
    seed: int,
    pixels: bool,
    store: bytes = b"",
    files: Mapping[str, bytes] | None = None,
    is_animated: bool = False,
) -> Iterator[Recorder]:
    """Give a player at a handheld that has just booted."""
    machine = Machine(Flash(image=store), settings(seed, is_animated), draws=pixels)
    try:
        with tempfile.TemporaryDirectory() as drive, chdir(drive):
            for name, content in (files or {}).items():
                Path(name).write_bytes(content)
            player = Recorder(machine, seed, pixels, files or {})
            player.press("power")
            yield player
    finally:
        machine.power_off()
