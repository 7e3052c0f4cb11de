"""The handheld on the desktop: the real code.py, on Blinka's displayio and a virtual chip."""

import gc
import io
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from types import ModuleType, SimpleNamespace, TracebackType
from typing import Any, Self
from unittest import mock

from greenlet import getcurrent, greenlet

from sim.deploy.handhelds import usual_wiring
from sim.handheld.flash import Flash, PowerCut
from sim.handheld.hardware.chip import Chip, DeepSleep, Reload, Reset, SerialInput, Supply
from sim.handheld.hardware.displays import BUILT_IN, display_of, start_built_in
from sim.handheld.hardware.drawing import BitmapTools
from sim.handheld.hardware.oled import HEIGHT, WIDTH
from sim.handheld.hardware.pins import KEY_PINS
from sim.handheld.interpreter import Interpreter
from sim.handheld.transcript import Transcript

# Imported before their hardware modules are swapped for ours, and after our `bitmaptools`.
import adafruit_displayio_ssd1306  # noqa: F401  # isort: skip
import displayio  # isort: skip

KEYS = ("up", "down", "left", "right", "a", "b")
KEY_WORDS = (*KEYS, *(f"hold-{key}" for key in KEYS), "power")
# As the rig times them, so that a key file plays alike on both.
PRESS_MS, HOLD_MS, QUIET_MS, PATIENCE_MS = 30, 1200, 100, 15_000
# What a program on the desktop cannot import for itself, since it needs the hardware.
_SHARED_PACKAGES = ("boards", "ui")

# Blinka's refresh thread; the firmware refreshes by hand.
displayio._stop_background()  # type: ignore[attr-defined]


class Machine:
    """A handheld whose time passes only in `run`. Use one at a time: Blinka has one display."""

    def __init__(
        self,
        flash: Flash | None = None,
        settings: Mapping[str, Any] | None = None,
        board_id: str = "raspberry_pi_pico",
        draws: bool = True,
        modules: Mapping[str, Any] | None = None,
    ) -> None:
        """Build the handheld that the board's id, or TALLYHO_BOARD, names.

        `settings` stand for settings.toml, and `modules` for more of the board's own modules.
        Without `draws` there is text but no picture.
        """
        self.flash = Flash() if flash is None else flash
        self.settings = dict(settings or {})
        self.board_id, self._more_modules = board_id, dict(modules or {})
        named = str(self.settings.get("TALLYHO_BOARD")).lower()
        self._wiring = named if named in KEY_PINS else usual_wiring(board_id) or ""
        self.key_pins = dict(zip(KEYS, KEY_PINS.get(self._wiring, KEYS), strict=True))
        is_sh1106 = str(self.settings.get("TALLYHO_DISPLAY")).lower() == "sh1106"
        self.oled: Any = display_of(self._wiring, is_sh1106)  # an Oled, or an Lcd that acts as one
        self.supply = Supply()
        self.waking_pins: tuple[str, ...] = ()  # while it sleeps deeply
        self.transcript = Transcript()
        self.serial = io.StringIO()
        self._tools = BitmapTools(draws, self.transcript.copy)
        self._firmware: greenlet | None = None
        self._shared: list[str] = []
        self._until = 0
        self._drawn_at_restart = -1  # a display can be slow to start, with nothing drawn meanwhile
        self.free_heap = 0  # as told to the firmware: with none, it unloads all that it can
        self.restarts = 0  # of the program, with the power on
        self.shortest_nap_ms = 0  # more makes an idle firmware poll less often, which is quicker

    def __enter__(self) -> Self:
        self.power_on()
        return self

    def __exit__(self, kind: type | None, error: object, trace: TracebackType | None) -> None:
        self.power_off()

    @property
    def running(self) -> bool:
        return bool(self._firmware)

    @property
    def faulted(self) -> bool:
        return "Traceback" in self.serial.getvalue()

    def text(self) -> str:
        return "\n".join(self.transcript.lines())

    def power_on(self) -> None:
        self.power_off()
        self.oled.power_up()
        self.chip = Chip(self.board_id, self.oled, self.flash, self.supply)
        self._start()

    def _wake(self, pin: str) -> None:
        """End a deep sleep with a new start, with this pin's key still down."""
        memory = self.chip.sleep_memory
        self.power_off()
        self.chip = Chip(self.board_id, self.oled, self.flash, self.supply)
        self.chip.sleep_memory = memory
        self.chip.switch(pin, True)
        self._start()

    def _start(self) -> None:
        self._modules: dict[str, Any] = self.chip.modules() | self._more_modules
        self._modules["bitmaptools"] = self._tools
        self._firmware = greenlet(self._boot)
        self._until = 0
        drawn = self._tools.calls
        self.run(0)
        while self.running and self._tools.calls == drawn and self._until < PATIENCE_MS:
            self.run(QUIET_MS)
        self.settle()
        loaded = self.interpreter.modules
        ours = [name for name in loaded if name.partition(".")[0] in _SHARED_PACKAGES]
        self._shared = [name for name in ours if name not in sys.modules]
        sys.modules.update({name: _copy_of(loaded[name]) for name in self._shared})

    def power_off(self) -> None:
        if self._firmware:
            with self._as_the_chip():
                self._firmware.throw(PowerCut)
        self._firmware, self.waking_pins = None, ()
        for name in self._shared:
            sys.modules.pop(name, None)
        self._shared = []
        displayio.release_displays()
        if self.board_id.startswith("RASPBERRY_PI_"):
            gc.collect()  # its lock on flash.bin ends with the process
        self.oled.power_down()
        self.transcript.runs = []

    def run(self, milliseconds: int) -> None:
        self._until += milliseconds
        self._resume()

    def settle(self) -> None:
        """Run until the device is ready: it has drawn nothing for a while."""
        for _ in range(PATIENCE_MS // QUIET_MS):
            drawn = self._tools.calls
            self.run(QUIET_MS)
            if drawn == self._tools.calls and (drawn != self._drawn_at_restart or not self.running):
                return
        raise TimeoutError("the device never stops drawing")

    def switch(self, key: str, closed: bool) -> None:
        pin = self.key_pins[key]
        if closed and pin in self.waking_pins:
            self._wake(pin)
        self.chip.switch(pin, closed)

    def press(self, *words: str) -> None:
        """Press the keys that these words of a key file name, each once the device is ready."""
        for word in words:
            if word == "power":
                self.power_on()
                continue
            key = word.removeprefix("hold-")
            self.switch(key, True)
            self.run(PRESS_MS if key == word else HOLD_MS)
            self.switch(key, False)
            self.settle()

    def type(self, line: str) -> None:
        """Send a line to the serial port."""
        self.chip.typed.extend(line + "\r")
        self.settle()

    def _resume(self) -> None:
        if self._firmware is not None and not self._firmware.dead and self.chip.now <= self._until:
            self._firmware.parent = getcurrent()
            with self._as_the_chip():
                is_reset = self._firmware.switch()
            if is_reset:
                self.power_on()

    def _sleep(self, seconds: float) -> None:
        chip = self.chip
        stretched = min(chip.now + self.shortest_nap_ms, self._until)
        chip.now = max(chip.now + round(seconds * 1000), stretched)
        if chip.now >= self._until:
            assert self._firmware and self._firmware.parent
            self._firmware.parent.switch()

    @contextmanager
    def _as_the_chip(self) -> Iterator[None]:
        """Swap the chip's modules, clock and serial port in for the desktop's."""
        ours = {name: sys.modules.get(name) for name in self._modules}
        real = time.sleep, time.monotonic_ns, sys.stdin, sys.stdout, sys.stderr
        sys.modules.update(self._modules)
        time.sleep, time.monotonic_ns = self._sleep, lambda: self.chip.now * 1_000_000  # type: ignore[assignment]
        sys.stdin, sys.stdout, sys.stderr = SerialInput(self.chip.typed), self.serial, self.serial
        try:
            yield
        finally:
            time.sleep, time.monotonic_ns, sys.stdin, sys.stdout, sys.stderr = real
            for name, module in ours.items():
                if module is None:
                    sys.modules.pop(name, None)
                else:
                    sys.modules[name] = module

    def _boot(self) -> bool:
        """Run code.py, and again after each reload. Return whether it ended in a reset."""
        with ExitStack() as patches:
            patches.enter_context(mock.patch.dict(os.environ))
            patches.enter_context(mock.patch("os.getenv", self._getenv))
            # The desktop's collector has nothing to add, and is slow.
            patches.enter_context(mock.patch("gc.collect", lambda: 0))
            patches.enter_context(mock.patch("gc.mem_free", lambda: self.free_heap, create=True))
            patches.enter_context(mock.patch("fourwire.digitalio", self._modules["digitalio"]))
            try:
                if self._wiring in BUILT_IN:
                    board, busio = self._modules["board"], self._modules["busio"]
                    board.DISPLAY = start_built_in(self.oled, busio)
                while True:
                    with suppress(Reload):
                        self._run_code_py()
                        break
                    self.restarts += 1
                    self.chip.scanners.clear()
                    self._drawn_at_restart = self._tools.calls
                    if self._wiring in BUILT_IN:  # CircuitPython takes it back, for its console
                        board.DISPLAY.root_group = displayio.Group()
            except PowerCut:
                self.oled.power_down()
            except DeepSleep as sleep:
                self.waking_pins = sleep.args
            except Reset:
                return True
            except SystemExit as stop:
                print(stop.code if isinstance(stop.code, str) else "Code done running.")
            except Exception:
                traceback.print_exc()
        return False

    def _run_code_py(self) -> None:
        self.interpreter = Interpreter(self._modules)
        canvas = self.interpreter.load("ui.canvas")
        self.transcript.watch(canvas.Canvas, canvas.width)
        if not self._tools.draws:
            canvas.panel_of = partial(_unplugged, canvas.panel_of)
        self.interpreter.load("boards.hardware").SpareOnDrive = lambda: self.flash.spare
        self.interpreter.run_code_py()

    def _getenv(self, name: str, default: Any = None) -> Any:
        value = self.settings.get(name, os.environ.get(name, default))
        if isinstance(value, Exception):  # a line that CircuitPython cannot parse
            raise value
        return value


def pi_storage(flash: Flash) -> dict[str, Any]:
    """Return modules that make a Raspberry Pi save to this flash, and not the working folder."""
    lock = SimpleNamespace(acquire=lambda timeout: None)
    return {
        "boards.flash_file": SimpleNamespace(
            FlashFile=lambda path: flash, GrowingSpare=lambda *_: flash.spare, SPARE_FILE=""
        ),
        "filelock": SimpleNamespace(FileLock=lambda name: lock, Timeout=TimeoutError),
    }


def _copy_of(module: Any) -> ModuleType:
    """Copy a module, so that the firmware can neither empty it nor see its submodules."""
    copy = ModuleType("copy")
    vars(copy).update(vars(module))
    return copy


def _unplugged(panel_of: Callable[[object], Any], display: object) -> SimpleNamespace:
    """Light the real panel, as its first picture would. Return one that is sent no pictures."""
    panel_of(display).light(True)
    return SimpleNamespace(
        is_coarse=False,
        bitmap=displayio.Bitmap(WIDTH, HEIGHT, 2),
        show=lambda: None,
        show_top=lambda: None,
    )
