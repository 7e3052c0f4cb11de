"""`tallyho run`: the handheld in a window, or driven by a key file."""

import argparse
import os
import sys
from pathlib import Path

from boards import MOST_SEED
from sim.errors import BadInput
from sim.files import BUILT_IN, add_file_options, load_card, load_roster
from sim.handheld.flash import DEFAULT_STATE, flash_in
from sim.handheld.keyfile import read_keys
from sim.handheld.machine import Machine

_SAVING_MS = 2000  # a setting that was changed last has been saved by then


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--keys", metavar="FILE", help="no window: press these keys, then print the screen's text"
    )
    parser.add_argument(
        "--state", type=Path, default=DEFAULT_STATE, metavar="DIR", help="where the flash is saved"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeatable dice")
    parser.add_argument(
        "--screenshot", type=Path, metavar="FILE.png", help="save the last screen, 128 x 64"
    )
    add_file_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.seed is not None and not 0 <= args.seed <= MOST_SEED:
        raise BadInput(f"--seed must be from 0 to {MOST_SEED}, not {args.seed}")
    if args.screenshot and (args.screenshot.is_dir() or not args.screenshot.parent.is_dir()):
        raise BadInput(f"{args.screenshot}: --screenshot needs a file in a folder that exists")
    if args.screenshot and not args.screenshot.name.lower().endswith(".png"):
        raise BadInput(f"{args.screenshot}: a screenshot's name must end in .png")
    load_roster(args.fighters)
    load_card(args.card)
    words = None if args.keys is None else read_keys(args.keys)
    if words is None:
        from sim.handheld.window import Window

        window = Window()
    # The state folder stands for the drive, so files left in it are found as on a board.
    settings = {"TALLYHO_SEED": args.seed}
    for name, given, usual in (
        ("TALLYHO_FIGHTERS", args.fighters, args.state / "fighters.csv"),
        ("TALLYHO_CARD", args.card, args.state / "card.txt"),
    ):
        own = usual if usual.exists() else os.environ.get(name) or BUILT_IN / usual.name
        settings[name] = given or own
    with flash_in(args.state) as flash, Machine(flash, settings) as machine:
        if words is None:
            window.play(machine)
        else:
            for word in words:
                if machine.faulted:
                    break
                machine.press(word)
            print(machine.text())
        if args.screenshot:
            machine.oled.picture().save(args.screenshot, "PNG")
        machine.run(_SAVING_MS)
    sys.stderr.write(machine.serial.getvalue())
    return int(machine.faulted)
