"""Finds what the emulated Pico needs, and runs programs on it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from filelock import FileLock

from sim.errors import BadInput

_SCRIPTS = Path(__file__).parent
_PROGRAMS = {"node": "Node.js 20 or later", "mcopy": "mtools", "mkfs.vfat": "dosfstools"}
_UF2_BLOCK, _UF2_MAGIC, _RP2040_FAMILY = 512, b"UF2\nWQ]\x9e", 0xE48BFF56
_BOOTROM_BYTES, _BOOTROM_MAGIC = 16384, b"Mu\x01"
_PROFILED = "CircuitPython 10.0.3"
_WORD = re.compile(
    r"power|reload|type:\S*|wait:\d+|(hold-)?(up|down|left|right|a|b)(@(?P<pace>\d+))?"
)
_IN_HEX = ("screen", "store", "glass")
_QUICKEST_PACE_MS = 40  # a tap is down for 30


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
        self.firmware = _describe_firmware(uf2)
        _check_bootrom(bootrom)
        # Debian keeps mkfs.vfat off an ordinary user's path.
        path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
        for program, package in _PROGRAMS.items():
            if not shutil.which(program, path=path):
                raise BadInput(f"the emulator needs `{program}`: install {package}")
        self._environment = {**os.environ, "PATH": path}
        script = _install(Path(platformdirs.user_cache_dir("tallyho", appauthor=False), "rig"))
        self._command = ["node", str(script), f"--uf2={uf2}", f"--bootrom={bootrom}"]

    def check_profiling(self) -> None:
        if self.firmware != _PROFILED:
            raise BadInput(f"the profiler reads only {_PROFILED}, and this is {self.firmware}")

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
        """
        _check_words(keys)
        if profile:
            self.check_profiling()
        with tempfile.TemporaryDirectory(prefix="tallyho-rig-") as name:
            scratch = Path(name)
            for file, content in files.items():
                (scratch / "drive" / file).parent.mkdir(parents=True, exist_ok=True)
                (scratch / "drive" / file).write_bytes(content)
            (scratch / "nvm").write_bytes(nvm)
            (scratch / "keys").write_text(" ".join(keys))
            command = [*self._command, f"--heap={heap_kb}", f"--nvm={scratch / 'nvm'}"]
            flags = {"--to-end": to_end, "--plain": plain, "--profile": profile, "--sh1106": sh1106}
            flags["--waveshare"] = waveshare
            command += [flag for flag, wanted in flags.items() if wanted]
            command += [str(scratch / "drive")] if files else []
            steps = []
            with (
                (scratch / "keys").open() as words,
                (scratch / "errors").open("w") as errors,
                subprocess.Popen(
                    command,
                    stdin=words,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    env=self._environment,
                ) as node,
            ):
                for line in node.stdout or ():
                    fields = json.loads(line)
                    fields |= {name: bytes.fromhex(fields[name]) for name in _IN_HEX}
                    steps.append(Step(**fields))
                    on_step()
            if node.returncode:
                cause = (scratch / "errors").read_text(errors="replace").strip()
                raise BadInput(f"the emulator stopped with status {node.returncode}: {cause}")
        return steps


def _check_words(keys: Sequence[str]) -> None:
    for word in " ".join(keys).split():
        if not (known := _WORD.fullmatch(word)):
            raise BadInput(f"the emulator has no key {word!r}")
        if known["pace"] and int(known["pace"]) < _QUICKEST_PACE_MS:
            raise BadInput(f"{word}: taps cannot come less than {_QUICKEST_PACE_MS} ms apart")


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error


def _describe_firmware(path: Path) -> str:
    """Such as "CircuitPython 10.0.3"."""
    image = _read(path)
    blocks = [image[at : at + _UF2_BLOCK] for at in range(0, len(image), _UF2_BLOCK)]
    if not blocks or len(image) % _UF2_BLOCK or any(block[:8] != _UF2_MAGIC for block in blocks):
        raise BadInput(f"{path}: not a whole UF2 file")
    if any(int.from_bytes(block[28:32], "little") != _RP2040_FAMILY for block in blocks):
        raise BadInput(f"{path}: not for the RP2040; take the Raspberry Pi Pico's image")
    flash = b"".join(block[32:288] for block in blocks)
    if b"Adafruit CircuitPython " not in flash or b"raspberry_pi_pico\0" not in flash:
        raise BadInput(f"{path}: not CircuitPython for the Raspberry Pi Pico")
    version = flash.partition(b"Adafruit CircuitPython ")[2].split(maxsplit=1)[0]
    return "CircuitPython " + version.decode("ascii", "replace")


def _check_bootrom(path: Path) -> None:
    rom = _read(path)
    if len(rom) != _BOOTROM_BYTES or rom[16:19] != _BOOTROM_MAGIC:
        raise BadInput(f"{path}: not the RP2040's boot ROM, as {_BOOTROM_BYTES} raw bytes")


def _install(folder: Path) -> Path:
    """Our scripts beside rp2040js, where Node looks for it. Returns the main one."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        for source in (*_SCRIPTS.glob("*.mjs"), _SCRIPTS / "package.json"):
            copy = folder / source.name
            if not copy.exists() or copy.read_bytes() != source.read_bytes():
                shutil.copyfile(source, copy)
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
