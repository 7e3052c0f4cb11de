"""`tallyho deploy`: the firmware onto a board."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from sim.build.drive import find_drive, install, is_circuitpy
from sim.build.firmware import library_files, own_files
from sim.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself when not named"
    )
    parser.add_argument(
        "--keep-names",
        action="store_true",
        help="keep constants and variable names, to edit on the drive; it needs more heap",
    )
    parser.add_argument(
        "--mpy-cross",
        metavar="PROGRAM",
        help="compile with Adafruit's mpy-cross for your CircuitPython version (not PyPI's)",
    )


def run(args: argparse.Namespace) -> None:
    drive = args.drive or find_drive()
    files = library_files() | own_files(shrink=not args.keep_names)
    if args.mpy_cross:
        files = dict(_compiled(args.mpy_cross, *file) for file in files.items())
    for note in install(files, drive):
        print(note)
    size = sum(map(len, files.values())) // 1024
    print(f"Tallyho is on {drive}: {len(files)} files, {size} KB.")
    if not is_circuitpy(drive):
        print("This is a plain folder, not a CIRCUITPY drive: it has no boot_out.txt.")


def _compiled(mpy_cross: str, name: str, content: bytes) -> tuple[str, bytes]:
    if name == "code.py" or not name.endswith(".py"):
        return name, content
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, "in.py"), Path(scratch, "out.mpy")
        source.write_bytes(content)
        command = [mpy_cross, "-s", name, "-o", str(target), str(source)]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode or not target.exists():
            raise BadInput(f"{mpy_cross}: could not compile {name}: {result.stderr.strip()}")
        compiled = target.read_bytes()
    if not compiled.startswith(b"C"):
        raise BadInput(f"{mpy_cross}: this is MicroPython's compiler; CircuitPython needs its own")
    return name.removesuffix(".py") + ".mpy", compiled
