"""`tallyho image`: CircuitPython and Tallyho as one file to drag onto a board."""

import argparse
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from readers.missions import MOST_MISSIONS, files_in
from sim.compile.compiler import CIRCUITPYTHON
from sim.compile.firmware import BUILDING, shipped_files
from sim.deploy import board_setting, settings_file
from sim.deploy.circuitpython import Version, spelt, why_not_compile
from sim.deploy.handhelds import BUILDS, RP2040, add_board_option
from sim.deploy.image import read_firmware, write_image
from sim.deploy.small_drive import fitted
from sim.errors import BadInput
from sim.inputs.files import load_card, load_roster
from sim.inputs.missions import load_mission
from sim.output import check_output


def configure(parser: argparse.ArgumentParser) -> None:
    add_board_option(parser, "the handheld", required=True)
    parser.add_argument(
        "--firmware",
        type=Path,
        required=True,
        metavar="FILE.uf2",
        help="CircuitPython for that board, from circuitpython.org",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.uf2")
    parser.add_argument("--fighters", type=Path, metavar="FILE", help="your own roster (.csv)")
    parser.add_argument("--card", type=Path, metavar="FILE", help="your own Beagle and Baron card")
    parser.add_argument(
        "--mission",
        "--missions",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="your own missions, or folders of them",
    )
    parser.add_argument("--settings", type=Path, metavar="FILE", help="your own settings.toml")


def run(args: argparse.Namespace) -> None:
    handheld, output = args.board, args.output
    if handheld.board_ids[0] not in BUILDS:
        raise BadInput(f"--board {handheld.name} takes no UF2: use `tallyho deploy FOLDER`")
    _check_output(output)
    missions = _missions(args.mission).values()
    check_output(output, args.firmware, args.fighters, args.card, args.settings, *missions)
    firmware = read_firmware(args.firmware, handheld)
    theirs = dict(_own_files(args, firmware.version))
    obstacle = why_not_compile(firmware.version)
    print(BUILDING, flush=True)
    ours = fitted(
        shipped_files(None if obstacle else CIRCUITPYTHON), firmware.board_id, not obstacle
    )
    free = write_image(output, firmware, ours, theirs, handheld.wiring or None)
    print(
        f"{output}: CircuitPython {spelt(firmware.version)} and Tallyho for the "
        f"{firmware.build.title}, with {free >> 10} KB of its drive free."
    )
    if theirs:
        print(f"With your {', '.join(theirs)}.")
    named = settings_file.read(theirs.get("settings.toml", b""), firmware.version).wiring
    if doubt := board_setting.doubt(handheld.wiring or named, None, firmware.board_id):
        print(f"Warning: {args.settings}: {doubt}.")
    if obstacle:
        print(f"Nothing was compiled, as {obstacle}. Source loads more slowly.")
    loader = "RPI-RP2" if firmware.build.family == RP2040 else "RP2350"
    print(f"Hold the board's BOOTSEL button as you plug it in, and drag this file onto {loader}.")
    print("It replaces the whole CIRCUITPY drive: first copy off any files that you want to keep.")
    print("Saved matches, names and the logbook are not on the drive, and are kept.")
    print("Past matches are in its saves.bin: `tallyho deploy` updates a board and keeps them.")


def _check_output(output: Path) -> None:
    if output.suffix.lower() != ".uf2":
        raise BadInput(f"{output}: an image's name must end in .uf2")
    if output.is_dir() or not output.parent.is_dir():
        raise BadInput(f"{output}: -o needs a file in a folder that exists")


def _own_files(args: argparse.Namespace, version: Version) -> Iterator[tuple[str, bytes]]:
    """Check each of the owner's files, and yield its name on the drive and its contents."""
    if args.fighters:
        load_roster(args.fighters)
        yield "fighters.csv", args.fighters.read_bytes()
    if args.card:
        load_card(args.card)
        yield "card.txt", args.card.read_bytes()
    if args.settings:
        content = settings_file.load(args.settings)
        reading = settings_file.read(content, version)
        if not args.board.wiring:  # else that replaces the file's
            reading.check_wiring(None)
        if ignored := reading.notes(args.settings):
            raise BadInput("\n".join(ignored))
        yield "settings.toml", content
    for name, path in _missions(args.mission).items():
        load_mission(path, args.fighters)
        yield f"missions/{name}", path.read_bytes()


def _missions(named: list[Path]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for given in named:
        paths = list(map(Path, files_in(str(given)))) if given.is_dir() else [given]
        if not paths:
            raise BadInput(f"{given}: there is no mission in this folder")
        for path in paths:
            name = _plain_name(path)
            if found.setdefault(name, path).resolve() != path.resolve():
                raise BadInput(
                    f"{path} and {found[name]} would both be missions/{name}; rename one"
                )
    if len(found) > MOST_MISSIONS:
        raise BadInput(f"{len(found)} missions are too many: a board lists {MOST_MISSIONS}")
    return found


def _plain_name(path: Path) -> str:
    """Return a mission's file name in a form that any system, and the board's drive, can hold."""
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode().lower()
    return (re.sub(r"[^\w -]+", "-", plain).strip(" -") or "mission") + ".txt"
