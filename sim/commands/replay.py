"""`tallyho replay`: referee a match record."""

import argparse
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from engine import Refused
from engine.game import tell
from engine.record.reader import Replay
from sim.errors import BadInput
from sim.inputs.files import (
    add_file_options,
    built_in_card,
    load_card,
    load_roster,
    warn_of_unknown_arms,
)
from sim.inputs.records import final_state, read_record_lines
from sim.output import check_output, replacing

if TYPE_CHECKING:
    from engine.game import Told

Reading = TypeVar("Reading", bound=Replay)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD", help="the record's text file")
    parser.add_argument("--json", action="store_true", help="print only the final state")
    parser.add_argument(
        "--picture", type=Path, metavar="FILE.png", help="also draw a tracked match in this file"
    )
    add_file_options(parser)


def run(args: argparse.Namespace) -> None:
    replay = _read_and_draw(args) if args.picture else _read(args, Replay)
    if args.json:
        print(json.dumps(final_state(replay)))
    else:
        print("", *_closing_words(replay), sep="\n")


def _read(args: argparse.Namespace, kind: type[Reading]) -> Reading:
    """Referee the record, and tell its calls unless only JSON is wanted."""
    replay = kind(load_roster(args.fighters), load_card(args.card), built_in_card)
    told = 0
    try:
        for line, event in replay.calls(read_record_lines(args.record)):
            if not args.json:
                print(f"{line if line != told else '':>5}  {_sentence(replay, event)}")
            told = line
    except Refused as refusal:
        raise BadInput(f"{args.record}: {refusal}") from refusal
    if replay.state and replay.state.setup.is_advanced():
        warn_of_unknown_arms(chain(*replay.state.setup.squads), args.fighters)
    return replay


def _sentence(replay: Replay, event: "Told") -> str:
    """Put an event into words. Solo's sentences have no slot for the name of its one player."""
    if event[0].startswith("Beagle ") and (name := replay.names.by_player.get(0)):
        event = ("{}" + event[0].removeprefix("Beagle"), name, *event[1:])
    return tell(event)


def _read_and_draw(args: argparse.Namespace) -> Replay:
    from sim.picture.replay import PicturedReplay  # Pillow would slow every other replay

    if not args.picture.name.lower().endswith(".png"):
        raise BadInput(f"{args.picture}: the picture's name must end in .png")
    check_output(args.picture, args.record, args.fighters, args.card)
    replay = _read(args, PicturedReplay)
    try:
        picture = replay.picture()
    except Refused as refusal:
        raise BadInput(f"{args.record}: there is no picture of this match: {refusal}") from refusal
    with replacing(args.picture) as draft:
        picture.save(draft, "PNG")
    return replay


def _closing_words(replay: Replay) -> Iterator[str]:
    state, final = replay.state, final_state(replay)
    names, view = replay.names.by_player, state and replay.names.view(state)
    if view is None:
        yield "The record stops before all the fighters are named."
    elif view.over:
        winner = names.get(view.winner, final["winner"])
        yield f"Winner: {winner}" if winner else "The match is a draw."
    else:
        yield f"The match waits for {view.awaited()}."
    pieces = final.get("pieces", {})
    labels = getattr(view, "names", pieces)
    for number, (name, piece) in enumerate(zip(labels, pieces.values(), strict=False)):
        if number == getattr(state, "escaped", None):
            yield f"  {name}: escaped, with {piece['hp']} HP"
        elif not piece["flying"]:
            yield f"  {name}: out"
        elif "x" in piece:
            place = f"at {piece['x']:.1f}, {piece['y']:.1f}, heading {piece['heading']}"
            yield f"  {name}: {piece['hp']} HP, {place}"
        else:
            yield f"  {name}: {piece['hp']} HP"
    for player, (word, score) in enumerate(final.get("score", {}).items()):
        name, space = names.get(player, word), final.get("at", {}).get(word)
        yield f"  {name}: {score}, on {space}" if space else f"  {name}: {score}"
