"""`tallyho bench`: memory and speed on real CircuitPython, against the budgets."""

import argparse
import json
import os
import sys
from pathlib import Path

from sim.bench import profiles, report
from sim.bench.board import Board
from sim.bench.plan import PARTS, USUAL_PARTS, measure
from sim.bench.scripts import SETUPS
from sim.errors import BadInput
from sim.rig.emulator import Rig

_HEAPS_KB = range(16, 265)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for option, variable, what in (
        ("--uf2", "CIRCUITPYTHON_UF2", "CircuitPython for the Raspberry Pi Pico"),
        ("--w-uf2", "CIRCUITPYTHON_W_UF2", "CircuitPython for the Pico W, for `network`"),
        ("--bootrom", "RP2040_BOOTROM", "the RP2040's boot ROM"),
    ):
        default = os.environ.get(variable) or None
        add(option, type=Path, default=default, metavar="FILE", help=f"{what}; or set {variable}")
    several = {"nargs": "+", "action": "extend"}
    add("--only", choices=PARTS, metavar="PART", help=f"of {', '.join(PARTS)}", **several)  # type: ignore[arg-type]
    add("--game", choices=list(SETUPS), metavar="GAME", help=f"of {', '.join(SETUPS)}", **several)  # type: ignore[arg-type]
    add(
        "--heap",
        type=int,
        default=0,
        metavar="KB",
        help="left to the product (all, but its Must for an evening)",
    )
    add("--keys", type=int, default=1000, metavar="N", help="for growth (1000)")
    add("--jobs", type=int, default=2, metavar="N", help="runs at a time (2)")
    add("--slowest", type=int, default=0, metavar="N", help="list the N slowest keys")
    add(
        "--profile", type=int, nargs="?", const=25, metavar="N", help="the N dearest functions (25)"
    )
    steps = "all, boot, cursor, screen, a key, or a label that A picks (boot cursor screen)"
    add("--profile-of", metavar="STEPS", help=steps, **several)  # type: ignore[arg-type]
    add(
        "--diffs",
        type=Path,
        default=Path("screen-diffs"),
        metavar="DIR",
        help="for pictures of screens that differ from the simulator's (screen-diffs)",
    )
    add("--waveshare", action="store_true", help="play on the Pico-LCD-1.14, in place of the OLED")
    add("--strict", action="store_true", help="exit with status 1 if a Must is missed")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true")
    form.add_argument("--markdown", action="store_true", help="as in docs/dev/budgets.md")


def run(args: argparse.Namespace) -> int:
    _check_numbers(args)
    parts = args.only or USUAL_PARTS
    games = [game for game in SETUPS if game in (args.game or SETUPS)]
    board = _find_board(args) if set(parts) - {"counts", "network"} else None
    pico_w = _find_rig("--w-uf2", args.w_uf2, args) if args.w_uf2 and "network" in parts else None
    if args.profile and not board:
        raise BadInput("--profile needs keys pressed on the emulator: give --uf2 FILE")
    if args.strict and not (board or pico_w):
        raise BadInput("--strict has no budget to judge without the emulator: give --uf2 FILE")
    about = "Counted on the desktop. The rest needs --uf2 and --bootrom: see docs/dev/budgets.md."
    if board:
        heap = f"{args.heap} KB of heap" if args.heap else "its whole heap"
        pico = "Pico under a Pico-LCD-1.14," if args.waveshare else "Pico"
        about = f"{board.rig.firmware} on an emulated {pico} with {heap}; not checked on hardware."
    elif pico_w:
        about = f"{pico_w.firmware} on an emulated Pico W; not checked on hardware."
    if "network" in parts and not pico_w:
        about += " `network` is left out: it needs the Pico W's image, as --w-uf2."
    findings = measure(board, parts, games, args.keys, args.jobs, pico_w)
    for chosen in (args.profile_of or profiles.USUAL) if args.profile else ():
        findings.profiles[chosen] = profiles.profile(findings.replays, chosen, args.profile)
    if args.json:
        print(json.dumps(report.as_json(findings, about, args.slowest), indent=2))
    else:
        print(report.as_text(findings, about, args.slowest, args.markdown))
    differs = False
    for replay in findings.replays:
        if (index := replay.first_difference) is not None:
            picture, differs = report.draw_difference(replay, index, args.diffs), True
            print(f"{replay.where(index)}: the screens differ; see {picture}", file=sys.stderr)
    missed = args.strict and any(figure.verdict == "missed" for figure in findings.figures)
    return int(differs or missed or bool(findings.failures))


def _check_numbers(args: argparse.Namespace) -> None:
    if args.heap and args.heap not in _HEAPS_KB:
        raise BadInput(f"--heap must be from {_HEAPS_KB[0]} to {_HEAPS_KB[-1]} KB, or 0 for all")
    for option, least in (("keys", 1), ("jobs", 1), ("slowest", 0), ("profile", 1)):
        if getattr(args, option) is not None and getattr(args, option) < least:
            raise BadInput(f"--{option} must be at least {least}")
    if args.profile_of and not args.profile:
        raise BadInput("--profile-of needs --profile")


def _find_board(args: argparse.Namespace) -> Board | None:
    if not args.uf2:
        if args.only:
            raise BadInput("only `counts` runs without CircuitPython's image: give --uf2 FILE")
        return None
    rig = _find_rig("--uf2", args.uf2, args)
    if args.profile:
        rig.check_profiling()
    return Board(rig, args.heap, profile=bool(args.profile), waveshare=args.waveshare)


def _find_rig(option: str, uf2: Path, args: argparse.Namespace) -> Rig:
    if not uf2.is_file():
        raise BadInput(f"{uf2}: no such file")
    if not args.bootrom:
        raise BadInput(f"{option} needs the RP2040's boot ROM too: give --bootrom FILE")
    return Rig(uf2, args.bootrom)
