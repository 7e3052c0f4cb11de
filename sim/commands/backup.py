"""`tallyho backup`: the whole store, as a file."""

import argparse
import os
import tempfile
from pathlib import Path

from sim.asking import agrees, has_terminal
from sim.errors import BadInput
from sim.handheld.flash import FILE_NAME, Flash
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
    _write_whole(args.file, backup_text(image))
    print(f"Backed up {args.port or args.state} to {args.file} ({describe(image)}).")


def _check_target(path: Path, saved: Path, may_replace: bool) -> None:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise BadInput(f"{path}: a backup needs a file in a folder that exists")
    if path.resolve() == saved.resolve():
        raise BadInput(f"{path}: that is the simulator's store itself; give another name")
    if path.exists() and not (may_replace or has_terminal() and agrees(f"Replace {path}?")):
        raise BadInput(f"{path}: it exists already; give another name, or --force to replace it")


def _write_whole(path: Path, text: str) -> None:
    """A full disk must not cost the backup that was there."""
    try:
        with tempfile.TemporaryDirectory(dir=path.resolve().parent) as folder:
            draft = Path(folder, "backup")
            with draft.open("w", encoding="ascii") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path.resolve())
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
