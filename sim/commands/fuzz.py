"""`tallyho fuzz`: random keys on the simulated handheld."""

import argparse
import sys

from tqdm import tqdm

from boards import MOST_SEED
from sim.errors import BadInput
from sim.study.fuzz import Flaw, Reach, fuzz


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--keys", type=int, default=100_000, metavar="N", help="how many")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--pixels", action="store_true", help="draw every pixel too; slower")


def run(args: argparse.Namespace) -> int:
    if args.keys < 1 or not 0 <= args.seed <= MOST_SEED:
        raise BadInput(f"--keys must be at least 1, and --seed from 0 to {MOST_SEED}")
    pressed, reach = 0, Reach()
    try:
        with tqdm(total=args.keys, unit="key", disable=None) as progress:
            for count in fuzz(args.keys, args.seed, args.pixels, reach):
                pressed += count
                progress.update(min(count, args.keys - progress.n))
    except Flaw as flaw:
        print(flaw, file=sys.stderr)
        return 1
    print(f"{pressed} keys: no fault, no dead end, no text off the screen or over other text.")
    print(
        f"Power cuts: {reach.cuts}, of which {reach.torn_writes} in mid-write. "
        f"Erases: {reach.erases}, and {reach.cut_erases} cut short."
    )
    return 0
