"""`tallyho deploy`: the firmware onto a board."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from sim.compile.compiler import CIRCUITPYTHON
from sim.compile.firmware import BUILDING, shipped_files
from sim.deploy import board_setting, settings_file
from sim.deploy.circuitpython import (
    OLDEST_SEEN_TO_RUN,
    OLDEST_SUPPORTED,
    Identity,
    download_page,
    spelt,
    why_not_compile,
)
from sim.deploy.drive import find_drive, identify, install, is_circuitpy
from sim.deploy.handhelds import HANDHELDS, Handheld, add_board_option, usual_wiring
from sim.deploy.small_drive import fitted, is_small
from sim.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself when not named"
    )
    add_board_option(parser, "the handheld, where its board cannot tell")
    parser.add_argument(
        "--force", action="store_true", help="even to a board or a version that is not supported"
    )
    parser.add_argument(
        "--keep-names",
        action="store_true",
        help="keep names and line numbers, for a traceback; a Pico then has no heap for missions",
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
    is_board, found = is_circuitpy(drive), identify(drive)
    if not args.force and (unfit := _why_it_cannot_run(drive, found, args.board)):
        raise BadInput(f"{drive}: {unfit}. Nothing was written; --force deploys anyway")
    by_default = is_board and not args.source and not args.mpy_cross
    obstacle = why_not_compile(found.version) if by_default else None
    compiled = args.mpy_cross or (by_default and not obstacle)
    print(BUILDING, flush=True)
    files = shipped_files(CIRCUITPYTHON if compiled else None, not args.keep_names, args.mpy_cross)
    is_linked = bool(compiled) and not args.keep_names
    files = fitted(files, found.board_id, is_linked, args.mpy_cross)
    wiring = args.board and args.board.wiring
    for note in install(files, drive, wiring, _with_progress, is_small(found.board_id)):
        print(note)
    if doubt := board_setting.doubt(settings_file.wiring_on(drive), drive, found.board_id):
        print(f"Warning: settings.toml: {doubt}.")
    size = sum(map(len, files.values())) // 1024
    form = "compiled" if compiled else "as source"
    print(f"Tallyho is on {drive}: {len(files)} files, {size} KB, {form}.")
    if obstacle:
        print(f"Nothing was compiled, as {obstacle}.")
        print("Source loads more slowly: to compile, name Adafruit's compiler with --mpy-cross.")
    if found.version and found.version < OLDEST_SUPPORTED:
        print(f"Warning: {_too_old(found)}.")
    if is_board:
        print("To start it, eject the drive, unplug the board and plug it in again.")
    else:
        print("This is a plain folder, not a CIRCUITPY drive: it has no boot_out.txt.")


def _with_progress(names: list[str]) -> Iterable[str]:
    if names:
        print(f"Writing {len(names)} files. Some systems take a second for each.", flush=True)
    return tqdm(names, unit="file", leave=False, disable=None)


def _why_it_cannot_run(drive: Path, found: Identity, chosen: Handheld | None) -> str | None:
    if found.version and found.version < OLDEST_SEEN_TO_RUN:
        return _too_old(found)
    if not found.board_id:
        return None
    if chosen:
        is_right = found.board_id in chosen.board_ids
        return None if is_right else f"--board says {chosen.name}, but this is a {found.board_id}"
    named = settings_file.wiring_on(drive)  # whoever wrote that knows the board
    if board_setting.names_wiring(named, drive) or usual_wiring(found.board_id):
        return None
    unwired = f"Tallyho has no wiring for this board, {found.board_id}"
    if why := board_setting.why_ignored(named, drive):
        return f"{unwired}, and it will ignore TALLYHO_BOARD in settings.toml ({why})"
    return f"{unwired}; it knows {', '.join(HANDHELDS)}; docs/make/boards.md says how to add one"


def _too_old(found: Identity) -> str:
    return (
        f"the board has CircuitPython {spelt(found.version)}, and Tallyho needs "
        f"{spelt(OLDEST_SUPPORTED)} or later: take it from {download_page(found.board_id)}"
    )
