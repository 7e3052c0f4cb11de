"""The `tallyho` command. Each module in sim/commands has `configure(parser)` and `run(args)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sim.errors import BadInput, Declined

COMMANDS = {
    "run": "play the handheld in a window, or from a key file",
    "web": "play in a browser, or write the site that does",
    "replay": "referee a match record",
    "export": "print a saved or past match as a record, their list, or the logbook",
    "backup": "save the whole store to a file",
    "restore": "put a backup in place of the whole store",
    "odds": "exact odds of a shot",
    "check": "read a roster, a card or a mission as the device would",
    "mission": "print a random mission, by its number, as a mission file",
    "deploy": "put the firmware on a CIRCUITPY drive",
    "image": "make one file of CircuitPython and Tallyho, to drag onto a board",
    "print": "make a PDF of templates, bases and cards, to scale",
    "arena": "play computer pilots against each other",
    "balance": "measure how fair a card or a roster is",
    "bench": "measure memory and speed against the budgets",
    "fuzz": "press random keys and look for faults",
    "pictures": "remake the manual's pictures from their key files",
}
_OWN_FLAGS = ("-h", "--help", "--version")  # any other is one of `run`'s


def main(arguments: list[str]) -> int:
    try:
        with _output_checked():
            return _run(arguments)
    except BadInput as error:
        return _fail(str(error))
    except Declined as error:
        print(f"tallyho: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # `tallyho replay ... | head`
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130


def _run(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments = ["run", *arguments]
    parser = argparse.ArgumentParser(
        prog="tallyho", description="A pocket referee for three tabletop dogfight games."
    )
    parser.add_argument("--version", action="store_true", help="print Tallyho's version")
    if arguments[0] == "--version":
        from sim.version import version  # its imports would slow every other start

        print(f"tallyho {version()}")
        return 0
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == arguments[0]:  # the others' imports would only slow the start
            module = importlib.import_module(f"sim.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file must be one that we can read back. A console may be unable to show a name.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    return args.run(args) or 0


@contextmanager
def _output_checked() -> Iterator[None]:
    """Flush standard output after the block, since a failure as Python exits is a traceback."""
    try:
        yield
    finally:
        try:
            print(end="", flush=True)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise OSError(error.errno, error.strerror, "standard output") from error


def _fail(message: str) -> int:
    print(f"tallyho: {message}", file=sys.stderr)
    return 2
