"""Replays recordings and runs probes on the emulated Pico, with the product deployed on it."""

import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from sim.bench.recording import Press, Recording, settings
from sim.compile.firmware import shipped_files, strip
from sim.deploy.drive import install
from sim.rig.emulator import Rig, Step

_PROBES = Path(__file__).parent / "probes"
_PROGRESS_EVERY = 100  # keys


class Failed(Exception):
    """A measurement could not be made, because the program on the board did not survive."""


@dataclass(frozen=True)
class Replay:
    """A recording, and what the board did with it; fewer steps than presses after a fault."""

    recording: Recording
    steps: list[Step]

    @property
    def pairs(self) -> list[tuple[Press, Step]]:
        """Return each press with its step, up to any fault."""
        pairs = zip(self.recording.presses, self.steps, strict=False)
        return [(press, step) for press, step in pairs if not step.fault]

    @property
    def fault(self) -> str | None:
        cause = self.steps[-1].fault
        if not cause and len(self.steps) < len(self.recording.presses):
            cause = "code.py ended"
        return cause and f"{self.where(len(self.steps) - 1)}: {cause}"

    @property
    def first_difference(self) -> int | None:
        """Return the first key after which the board's screen is not the simulator's."""
        for index, (press, step) in enumerate(self.pairs if self.recording.has_pixels else ()):
            if press.is_at_rest and press.screen != step.screen:
                return index
        return None

    @property
    def followed(self) -> bool:
        """Return whether the board did all that the simulator did."""
        return not self.fault and self.first_difference is None

    def where(self, index: int) -> str:
        press = self.recording.presses[index]
        return f"{self.recording.name}, key {index} ({press.key} at {press.title_before!r})"


class Board:
    def __init__(
        self, rig: Rig, heap_kb: int, profile: bool = False, waveshare: bool = False
    ) -> None:
        """To `profile`, it keeps the names of our functions. `waveshare` is for replays alone."""
        self._is_waveshare = waveshare
        self.rig, self.heap_kb, self._profile = rig, heap_kb, profile
        with tempfile.TemporaryDirectory() as name:
            drive = Path(name)
            install(shipped_files(shrink=not profile), drive)
            paths = sorted(path for path in drive.rglob("*") if path.is_file())
            self.files = {path.relative_to(drive).as_posix(): path.read_bytes() for path in paths}

    def replay(self, recording: Recording, heap_kb: int | None = None, probe: str = "") -> Replay:
        """Press a recording's keys. A `probe` takes the place of code.py."""
        heap_kb = self.heap_kb if heap_kb is None else heap_kb
        name = f"{recording.name} in {heap_kb} KB" if heap_kb else recording.name
        files = {**self.files, **recording.files} | (
            {"code.py": probe_source(probe)} if probe else {}
        )
        for setting, value in settings(recording.seed, recording.is_animated).items():
            files["settings.toml"] += f"{setting} = {value}\n".encode()
        if self._is_waveshare:
            files["settings.toml"] += b'TALLYHO_BOARD = "waveshare"\n'
        keys, steps = recording.words, count()

        def show_progress() -> None:
            if (done := next(steps)) % _PROGRESS_EVERY == 0:
                say(f"{name}: {done} of {len(keys)} keys")

        nvm = recording.store_before
        played = self.rig.run(
            files,
            keys,
            heap_kb=heap_kb,
            nvm=nvm,
            on_step=show_progress,
            profile=self._profile,
            waveshare=self._is_waveshare,
        )
        replay = Replay(recording, played)
        say(f"{name}: {replay.fault or 'done'}")
        return replay

    def run(
        self, probe: str, keys: Sequence[str] = (), given: Any = None, nvm: bytes = b""
    ) -> list[Step]:
        """Run a probe in the whole heap. With no keys it runs to its end."""
        say(f"probe: {probe}")
        files = self.files | {"code.py": probe_source(probe), "inputs.py": probe_source("inputs")}
        files["probe.json"] = json.dumps(given).encode()
        steps = self.rig.run(files, keys, nvm=nvm, to_end=not keys)
        if steps[-1].fault:
            raise Failed(f"probe {probe}: {steps[-1].fault}")
        return steps

    def ask(self, probe: str, **given: Any) -> Any:
        found = answers(self.run(probe, given=given))
        if not found:
            raise Failed(f"probe {probe}: it gave no answer in time")
        return found[0]


def answers(steps: Sequence[Step]) -> list[Any]:
    return answers_in("".join(step.serial for step in steps))


def answers_in(serial: str) -> list[Any]:
    lines = serial.splitlines()
    return [json.loads(line.partition("@@answer")[2]) for line in lines if "@@answer" in line]


def probe_source(probe: str) -> bytes:
    return strip((_PROBES / f"{probe}.py").read_text(encoding="utf-8")).encode()


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
