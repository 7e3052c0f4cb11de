"""`tallyho mission N`: print a random mission as a mission file."""

import argparse

from engine.jets.dealt import LAST_NUMBER
from engine.jets.dealt.missions import random_mission
from engine.jets.record.header import JetsHeader


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", type=_number, metavar="N", help=f"1 to {LAST_NUMBER}")


def run(args: argparse.Namespace) -> None:
    print(mission_file(args.number), end="")


def mission_file(number: int) -> str:
    """Write the mission that the handheld deals for this number."""
    setup, brief = random_mission(number)
    header = JetsHeader(setup)
    lines = ["game jets", *header.write("title"), f'brief "{brief}"']
    for keyword in header.keywords():
        if keyword != "title":
            lines += header.write(keyword)
    return "\n".join(lines) + "\n"


def _number(text: str) -> int:
    digits = text.lstrip("0")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= len(str(LAST_NUMBER))):
        raise argparse.ArgumentTypeError(
            f"must be a whole number from 1 to {LAST_NUMBER}, not {text[:20]!r}"
        )
    return int(digits)
