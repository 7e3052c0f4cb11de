"""`tallyho replay`: referee a match record."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from engine import Refused
from engine.game import tell
from engine.record.reader import Replay
from sim.errors import BadInput
from sim.files import add_file_options, built_in_card, load_card, load_roster, read_lines
from sim.records import final_state


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD", help="the record's text file")
    parser.add_argument("--json", action="store_true", help="print only the final state")
    add_file_options(parser)


def run(args: argparse.Namespace) -> None:
    replay = Replay(load_roster(args.fighters), load_card(args.card), built_in_card)
    lines = read_lines(args.record)
    try:
        if args.json:
            print(json.dumps(final_state(replay.read(lines))))
            return
        told = 0
        for line, event in replay.calls(lines):
            print(f"{line if line != told else '':>5}  {tell(event)}")
            told = line
    except Refused as refusal:
        raise BadInput(f"{args.record}: {refusal}") from refusal
    print("", *_closing_words(replay), sep="\n")


def _closing_words(replay: Replay) -> Iterator[str]:
    state, final = replay.state, final_state(replay)
    if state is None:
        yield "The record stops before all the fighters are named."
    elif state.over:
        yield f"Winner: {final['winner']}" if final["winner"] else "The match is a draw."
    else:
        yield f"The match waits for {state.awaited()}."
    for name, piece in final.get("pieces", {}).items():
        if not piece["flying"]:
            yield f"  {name}: out"
        elif "x" in piece:
            place = f"at {piece['x']:.1f}, {piece['y']:.1f}, heading {piece['heading']}"
            yield f"  {name}: {piece['hp']} HP, {place}"
        else:
            yield f"  {name}: {piece['hp']} HP"
    for name, score in final.get("score", {}).items():
        space = final.get("at", {}).get(name)
        yield f"  {name}: {score}, on {space}" if space else f"  {name}: {score}"
