"""`tallyho backup`: the whole store, as a file."""

import argparse
from pathlib import Path

from boards.flash_file import SPARE_FILE
from sim.asking import agrees, has_terminal
from sim.errors import BadInput
from sim.handheld.flash import FILE_NAME, Flash
from sim.output import check_output, replacing
from sim.saves.backups import backup_text, describe
from sim.saves.port import open_port
from sim.saves.stores import add_store_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup to write")
    add_store_options(parser)
    parser.add_argument("--force", action="store_true", help="replace FILE without asking")


def run(args: argparse.Namespace) -> None:
    saved = args.state / FILE_NAME
    if not args.port and not saved.is_file():
        raise BadInput(f"{args.state}: there is no {FILE_NAME} here, so nothing to back up")
    _check_target(args.file, saved, args.force)
    if args.port:
        with open_port(args.port) as port:
            image = port.read_store()
    else:
        image = Flash(saved).image
    with replacing(args.file) as draft:
        draft.write_text(backup_text(image), encoding="ascii")
    print(f"Backed up {args.port or args.state} to {args.file} ({describe(image)}).")


def _check_target(path: Path, saved: Path, may_replace: bool) -> None:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise BadInput(f"{path}: a backup needs a file in a folder that exists")
    check_output(path, saved, saved.with_name(SPARE_FILE))
    if path.exists() and not (may_replace or has_terminal() and agrees(f"Replace {path}?")):
        raise BadInput(f"{path}: it exists already; give another name, or --force to replace it")
