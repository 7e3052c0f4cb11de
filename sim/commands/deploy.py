"""`tallyho deploy`: the firmware onto a board."""

import argparse
from pathlib import Path

from sim.build.compiler import CIRCUITPYTHON, CIRCUITPYTHON_VERSIONS, NoCompiler, pinned_compiler
from sim.build.drive import circuitpython_version, find_drive, install, is_circuitpy
from sim.build.firmware import shipped_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself when not named"
    )
    parser.add_argument(
        "--keep-names",
        action="store_true",
        help="keep names and line numbers, to read a traceback; it needs more heap",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--source",
        action="store_true",
        help="compile nothing; with --keep-names, all of it can be edited on the drive",
    )
    form.add_argument(
        "--mpy-cross",
        metavar="PROGRAM",
        help="compile with Adafruit's mpy-cross for your CircuitPython version",
    )


def run(args: argparse.Namespace) -> None:
    drive = args.drive or find_drive()
    by_default = is_circuitpy(drive) and not args.source and not args.mpy_cross
    obstacle = _why_not_compile(drive) if by_default else None
    compiled = args.mpy_cross or (by_default and not obstacle)
    files = shipped_files(CIRCUITPYTHON if compiled else None, not args.keep_names, args.mpy_cross)
    for note in install(files, drive):
        print(note)
    size = sum(map(len, files.values())) // 1024
    form = "compiled" if compiled else "as source"
    print(f"Tallyho is on {drive}: {len(files)} files, {size} KB, {form}.")
    if obstacle:
        print(f"Nothing was compiled, as {obstacle}.")
        print("Source loads more slowly: to compile, name Adafruit's compiler with --mpy-cross.")
    if not is_circuitpy(drive):
        print("This is a plain folder, not a CIRCUITPY drive: it has no boot_out.txt.")


def _why_not_compile(drive: Path) -> str | None:
    version = circuitpython_version(drive)
    if version not in (None, *CIRCUITPYTHON_VERSIONS):
        known = " and ".join(map(str, CIRCUITPYTHON_VERSIONS))
        return f"the board has CircuitPython {version}, and our compiler is for {known}"
    try:
        pinned_compiler()
    except NoCompiler as error:
        return str(error)
    return None
