"""Finds what the emulated Pico or Pico W needs, and runs programs on it."""

import json
import re
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock

from sim.deploy import circuitpython
from sim.deploy.handhelds import BUILDS, RP2040
from sim.deploy.image import volume_of
from sim.deploy.uf2 import read_uf2
from sim.errors import BadInput
from sim.handheld.flash import Operation

_SCRIPTS = Path(__file__).parent
_PICO, _PICO_W = "raspberry_pi_pico", "raspberry_pi_pico_w"
_BOOTROM_BYTES, _BOOTROM_MAGIC = 16384, b"Mu\x01"
_PROFILED = "CircuitPython 10.0.3"
_WORD = re.compile(
    r"power|reload|type:\S*|wait:\d+|(hold-)?(up|down|left|right|a|b)(@(?P<pace>\d+))?"
)
_IN_HEX = ("screen", "store", "glass")
_QUICKEST_PACE_MS = 40  # a tap is down for 30
# No radio is emulated, so a Pico W boots only if its transfer to the radio returns an error.
_RADIO_TRANSFER_AT = {"CircuitPython 10.0.3": 0x74A7C}
_RETURN_AN_ERROR = bytes.fromhex("0520 4042 7047")  # movs r0, #5; negs r0, r0; bx lr
# The words in the image that give the end of the heap's pool, and then its start.
_POOL = re.compile(rb"\x00\xac\x03\x20..[\x00\x01]\x20", re.DOTALL)
_PAST_THE_RAM, _PICO_2_W_POOL = 0x20042000, 416 << 10  # which leaves 407 KB free
# Stands in as code.py: waits for the serial port, takes away spare heap, and runs the real one.
_LAUNCHER = """import gc, supervisor, time
while not supervisor.runtime.serial_connected: time.sleep(0.05)
ballast = None
gc.collect()
while {heap_kb} and gc.mem_free() > {heap_kb} * 1024: ballast = (ballast, bytearray(480))
print("@@started")
exec(open("/launched.py").read(), dict(__name__="__main__"))
"""


@dataclass(frozen=True)
class Step:
    """A boot or a key. Times run from the start of code.py, or from the press."""

    key: str
    first_ms: float | None  # to the first pixel sent, if any was
    last_ms: float | None
    pixel_bytes: int
    wire_bytes: int  # addresses and commands too
    erases: int
    ready: bool  # whether the device came to rest
    serial: str
    screen: bytes  # what is seen, laid out as an upright display's memory
    # When profiling: milliseconds up to the last pixel, by stack, as "outer;inner".
    samples: Mapping[str, float] = field(default_factory=dict)
    store: bytes = b""  # microcontroller.nvm
    unseen: bool = False  # whether the key was up again before any pin had been read
    lit: bool = True
    glass: bytes = b""  # of the Waveshare's LCD: 240 x 135, a byte to a pixel
    awake_ms: float = 0.0  # how long the processor was not asleep, of `total_ms`
    total_ms: float = 0.0  # the whole step, with the quiet spell that shows it to be over
    operations: Sequence[Operation] = ()  # on the flash

    @property
    def fault(self) -> str | None:
        if "Traceback" in self.serial:
            report = self.serial[self.serial.index("Traceback") :].partition("\x1b")[0]
            lines = report.partition("Code done")[0].strip().splitlines()
            return " ".join(line.strip() for line in lines[1:][-4:])
        if "safe mode" in self.serial:
            return "CircuitPython went into safe mode"
        return None if self.ready else "the device never came to rest"


class Rig:
    def __init__(self, uf2: Path, bootrom: Path) -> None:
        """Raises BadInput for whatever is missing. The first use installs rp2040js."""
        image = read_uf2(uf2)
        if image.family != RP2040:
            raise BadInput(f"{uf2}: not for the RP2040; take the Raspberry Pi Pico's image")
        found = circuitpython.of_firmware(image.flash)
        if found.board_id not in (_PICO, _PICO_W):
            raise BadInput(f"{uf2}: not CircuitPython for the Raspberry Pi Pico or Pico W")
        self.firmware = f"CircuitPython {circuitpython.spelt(found.version)}"
        self.board_id, self._build = found.board_id, BUILDS[found.board_id]
        self._flash = bytearray(image.flash.ljust(self._build.flash_bytes, b"\xff"))
        if found.board_id == _PICO_W:
            if not (at := _RADIO_TRANSFER_AT.get(self.firmware)):
                known = " or ".join(_RADIO_TRANSFER_AT)
                raise BadInput(f"{uf2}: the emulated Pico W runs only {known}")
            self._flash[at : at + len(_RETURN_AN_ERROR)] = _RETURN_AN_ERROR
        _check_bootrom(bootrom)
        if not shutil.which("node"):
            raise BadInput("the emulator needs `node`: install Node.js 20 or later")
        script = _install(Path(platformdirs.user_cache_dir("tallyho", appauthor=False), "rig"))
        self.store_at = self._build.saves_at
        self._command = ["node", str(script), f"--bootrom={bootrom}", f"--nvm-at={self.store_at}"]

    def with_more_memory(self) -> "Rig":
        """Return a rig whose heap is as large as a Pico 2 W's, in memory that no RP2040 has."""
        pool = struct.pack("<II", _PAST_THE_RAM + _PICO_2_W_POOL, _PAST_THE_RAM)
        flash, count = _POOL.subn(lambda _: pool, self._flash)
        if count != 1:
            raise BadInput(f"the emulator cannot find the heap's bounds in {self.firmware}")
        larger = copy(self)
        larger._flash = bytearray(flash)
        return larger

    def check_profiling(self) -> None:
        if self.firmware != _PROFILED:
            raise BadInput(f"the profiler reads only {_PROFILED}, and this is {self.firmware}")
        if self.board_id != _PICO:
            raise BadInput("the profiler reads only the plain Pico's CircuitPython")

    def run(
        self,
        files: Mapping[str, bytes],
        keys: Sequence[str] = (),
        *,
        heap_kb: int = 0,
        nvm: bytes = b"",
        to_end: bool = False,
        plain: bool = False,
        on_step: Callable[[], object] = lambda: None,
        profile: bool = False,
        sh1106: bool = False,
        waveshare: bool = False,
    ) -> list[Step]:
        """Boot with these files on the drive and press keys, until they end or a step faults.

        Beside the words of a key file, `type:LINE` goes to the serial port, `reload` is a soft
        reload, and `a@120` is a tap that the next follows in 120 ms, ready or not. `wait:500`
        lets that many ms pass. With no files, the UF2 is one that `tallyho image` made.
        `to_end` waits for code.py to finish. `plain` leaves every instruction to rp2040js.
        `profile` fills each step's `samples`, and changes no time.
        A restart that the program makes itself is part of the step that led to it.
        """
        _check_words(keys)
        if profile:
            self.check_profiling()
        flags = {"--to-end": to_end, "--plain": plain, "--profile": profile, "--sh1106": sh1106}
        flags |= {"--waveshare": waveshare, "--launched": bool(files)}
        if files:
            files = _launched(files, heap_kb)
        options, steps = [flag for flag, wanted in flags.items() if wanted], []
        for fields in self._node(self.flash_with(files, nvm), " ".join(keys), options):
            steps.append(_step(fields))
            on_step()
        return steps

    def flash_with(self, files: Mapping[str, bytes], nvm: bytes) -> bytes:
        """Return the whole flash, with this store, and a drive of these files if there are any."""
        flash, build = self._flash.copy(), self._build
        flash[build.saves_at : build.saves_at + len(nvm)] = nvm
        with tempfile.TemporaryDirectory(prefix="tallyho-rig-") as folder:
            for name, content in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            volume = volume_of(Path(folder), build.drive_bytes) if files else b""
        flash[build.drive_at : build.drive_at + len(volume)] = volume
        return bytes(flash)

    def run_flash(
        self, flash: bytes, changes: Mapping[int, bytes], keys: Sequence[str], host: str
    ) -> list[Step]:
        """Boot a flash with these changes, and press keys. `host` is "none", or "disk" to mount."""
        changed = bytearray(flash)
        for at, content in changes.items():
            changed[at : at + len(content)] = content
        return list(map(_step, self._node(bytes(changed), " ".join(keys), [f"--host={host}"])))

    def start_each(
        self, flash: bytes, each: Sequence[Mapping[int, bytes]], host: str
    ) -> list[tuple[bool, list[Operation]]]:
        """Boot with each set of changes. Return whether a pixel came, and the writes before it."""
        lines = [json.dumps([(at, data.hex()) for at, data in one.items()]) for one in each]
        boots = self._node(flash, "\n".join(lines), ["--start-each", f"--host={host}"])
        return [(boot["ready"], _operations(boot)) for boot in boots]

    def run_phones(self, files: Mapping[str, bytes], spells: Sequence[Any]) -> list[Any]:
        """Boot a Pico W with these files, and let modelled phones call it: see phones.mjs."""
        if self.board_id != _PICO_W:
            raise BadInput("phones need CircuitPython for the Pico W, and this is the plain Pico's")
        flash = self.flash_with(_launched(files, 0), b"")
        return list(self._node(flash, json.dumps(spells), ["--phones"]))

    def _node(self, flash: bytes, given: str, options: list[str]) -> Iterator[dict[str, Any]]:
        """Run the emulator on this flash and standard input, and yield each line of its answer."""
        with tempfile.TemporaryDirectory(prefix="tallyho-rig-") as name:
            scratch = Path(name)
            (scratch / "flash").write_bytes(flash)
            (scratch / "given").write_text(given)
            command = [*self._command, f"--flash={scratch / 'flash'}", *options]
            with (
                (scratch / "given").open() as words,
                (scratch / "errors").open("w") as errors,
                subprocess.Popen(
                    command, stdin=words, stdout=subprocess.PIPE, stderr=errors
                ) as node,
            ):
                yield from map(json.loads, node.stdout or ())
            if node.returncode:
                cause = (scratch / "errors").read_text(errors="replace").strip()
                raise BadInput(f"the emulator stopped with status {node.returncode}: {cause}")


def _launched(files: Mapping[str, bytes], heap_kb: int) -> dict[str, bytes]:
    launcher = _LAUNCHER.format(heap_kb=heap_kb).encode()
    return {**files, "code.py": launcher, "launched.py": files["code.py"]}


def _step(fields: dict[str, Any]) -> Step:
    fields |= {name: bytes.fromhex(fields[name]) for name in _IN_HEX}
    fields["operations"] = _operations(fields)
    return Step(**fields)


def _operations(fields: dict[str, Any]) -> list[Operation]:
    return [Operation(at, data and bytes.fromhex(data)) for at, data in fields["operations"]]


def _check_words(keys: Sequence[str]) -> None:
    for word in " ".join(keys).split():
        if not (known := _WORD.fullmatch(word)):
            raise BadInput(f"the emulator has no key {word!r}")
        if known["pace"] and int(known["pace"]) < _QUICKEST_PACE_MS:
            raise BadInput(f"{word}: taps cannot come less than {_QUICKEST_PACE_MS} ms apart")


def _check_bootrom(path: Path) -> None:
    try:
        rom = path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(rom) != _BOOTROM_BYTES or rom[16:19] != _BOOTROM_MAGIC:
        raise BadInput(f"{path}: not the RP2040's boot ROM, as {_BOOTROM_BYTES} raw bytes")


def _install(folder: Path) -> Path:
    """Our scripts beside rp2040js, where Node looks for it. Returns the main one."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        for source in (*_SCRIPTS.glob("*.mjs"), _SCRIPTS / "package.json"):
            twin = folder / source.name
            if not twin.exists() or twin.read_bytes() != source.read_bytes():
                shutil.copyfile(source, twin)
        wanted = json.loads((folder / "package.json").read_bytes())["dependencies"]["rp2040js"]
        installed = folder / "node_modules" / "rp2040js" / "package.json"
        if not installed.exists() or json.loads(installed.read_bytes())["version"] != wanted:
            npm = shutil.which("npm")
            if not npm:
                raise BadInput("the emulator needs `npm` once, to install rp2040js")
            options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
            result = subprocess.run(
                [npm, "install", *options], cwd=folder, capture_output=True, text=True
            )
            if result.returncode:
                raise BadInput(f"npm could not install rp2040js: {result.stderr.strip()}")
    return folder / "run.mjs"
