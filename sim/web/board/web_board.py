"""The browser as a board. It only notes what it is told: the page shows that once it is stored."""

from __future__ import annotations

import sys

import displayio
import host
import screen_words
from state_files import FILE_NAME, Flash

from boards import MOST_SEED
from boards.hardware import Board
from boards.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import KeyEvent

news: dict[str, object] = {}  # for the page: the latest of each kind, since it last looked


class Glass:
    is_coarse = False

    def __init__(self) -> None:
        self.bitmap = displayio.Bitmap(128, 64, 2)
        self.on_recovery = lambda: None

    def show(self) -> None:
        news["frame"] = bytes(memoryview(self.bitmap)).hex()  # type: ignore[arg-type]
        news["words"] = sorted(screen_words.runs)

    def show_top(self) -> None:
        pass

    def light(self, on: bool) -> None:
        news["isLit"] = on

    def dim(self, brightness: float) -> None:
        news["brightness"] = brightness

    def rotate(self, degrees: int) -> None:
        pass


class WebBoard(Board):
    network = "page"

    def __init__(self) -> None:
        settings, flash = Settings(), Flash(FILE_NAME)
        self.display = self.panel = Glass()
        self.store, self.spare = flash, flash.spare
        self.seed = settings.number("SEED", 0, MOST_SEED)
        self.allows_motion = settings.number("MOTION", 0, 1) != 0
        self.roster_file, self.card_file = "fighters.csv", "card.txt"
        self.mission_folder, self.complaints = "missions", settings.complaints
        self.key_events: list[KeyEvent] = []
        self._clock = host.ticks

    def ticks(self) -> int:
        return self._clock()

    def scan(self) -> None:
        pass

    def key_event(self) -> KeyEvent | None:
        return self.key_events.pop(0) if self.key_events else None

    def tone(self, hertz: int) -> None:
        news["hertz"] = hertz

    def report(self, error: Exception) -> None:
        sys.print_exception(error)  # type: ignore[attr-defined]
