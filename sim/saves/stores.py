"""A store opened on the desktop, as the firmware would open it."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from saves.saver import Saver
from sim.errors import BadInput
from sim.handheld.flash import DEFAULT_STATE, FILE_NAME, Flash


def add_store_options(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--state", type=Path, default=DEFAULT_STATE, metavar="DIR", help="the simulator's state"
    )
    source.add_argument("--port", type=_port, help="a board's USB serial port: /dev/ttyACM0, COM3")


def _port(name: str) -> str:
    if not name:  # an unset shell variable must not stand for the simulator's store
        raise argparse.ArgumentTypeError("it needs a port's name")
    return name


def replace_store(flash: Flash, image: bytes) -> None:
    """Put an image in place of the store, and keep the old one as the firmware does."""
    saver = open_saver(flash)
    saver.store.journal.image[:] = image
    saver.replace_store()


def check_saved(flash: Flash, folder: Path) -> None:
    """Raise BadInput if the disk still refuses some of what was written to the flash."""
    flash.disk.catch_up()
    if flash.disk.failure:
        raise BadInput(f"{folder / FILE_NAME}: {flash.disk.failure}; it holds an earlier save")


def open_saver(flash: Flash, card: Path | None = None) -> Saver:
    """Return the firmware's Saver. It needs `card` to shrink a match played on that card."""
    return Saver(flash, flash.spare, lambda: 0, str(card or ""), nullcontext)
