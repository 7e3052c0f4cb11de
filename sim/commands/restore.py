"""`tallyho restore`: put a backup in place of the whole store."""

import argparse
from pathlib import Path

from saves import transfer
from sim.asking import agrees, has_terminal
from sim.errors import BadInput, Declined
from sim.handheld.flash import flash_in
from sim.saves.backups import describe, read_backup
from sim.saves.port import REFUSALS, open_port
from sim.saves.stores import add_store_options, check_saved, replace_store

_LOOK = "Look at the handheld: it asks whether to replace what it holds."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, or a flash.bin")
    add_store_options(parser)
    parser.add_argument(
        "--force", action="store_true", help="replace the simulator's store without asking"
    )


def run(args: argparse.Namespace) -> None:
    image = read_backup(args.file)
    if args.port:
        with open_port(args.port) as port:
            outcome = port.write_store(image, lambda: print(_LOOK, flush=True))
        if outcome != transfer.RESTORED:
            raise Declined(f"{args.port}: {REFUSALS[outcome]}; nothing changed")
        print("The answer was yes.")
    else:
        _restore_state(args.state, image, args.force)
    print(f"Restored {args.file} to {args.port or args.state} ({describe(image)}).")


def _restore_state(folder: Path, image: bytes, may_replace: bool) -> None:
    with flash_in(folder) as flash:
        if flash.image.strip(b"\xff") and flash.image != image and not may_replace:
            held = f"{folder}: the store is not empty ({describe(flash.image)})"
            if not (has_terminal() and agrees(f"{held}. Replace it?")):
                raise BadInput(f"{held}, and is left as it was; --force replaces it")
        replace_store(flash, image)
        check_saved(flash, folder)
