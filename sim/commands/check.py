"""`tallyho check`: read one of the players' files as the device would, and say what it holds."""

import argparse
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from engine.card import LABELS, MARKS, SIDES, Card
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import Fighter, maneuver_name
from readers.columns import Columns
from readers.missions import MOST_MISSIONS, files_in
from readers.text import MAX_BYTES
from sim.build import settings_file
from sim.errors import BadInput
from sim.files import load_card, load_roster, read_text
from sim.missions import describe_mission, load_mission, looks_like_a_mission
from ui.accents import plain


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a roster (.csv), a card, a mission or a folder of missions, or settings.toml",
    )
    parser.add_argument(
        "--fighters", type=Path, metavar="FILE", help="the roster that a mission takes names from"
    )


def run(args: argparse.Namespace) -> None:
    if ".toml" in args.file.name.lower():
        settings_file.check(args.file)
    elif args.file.is_dir():
        _check_missions(args.file, args.fighters)
    elif _is_mission(args.file):
        mission = load_mission(args.file, _roster_for(args.file.parent, args.fighters))
        print(*describe_mission(mission), sep="\n")
    elif _is_roster(args.file):
        left_out: list[tuple[int, str]] = []
        print(*_describe_roster(load_roster(args.file, left_out)), sep="\n")
        for line, what in sorted(left_out, key=lambda note: note[0]):
            print(f"Left out, line {line}, {what}")
    else:
        print(*_describe_card(load_card(args.file)), sep="\n")


def _is_mission(path: Path) -> bool:
    if path.suffix.lower() in (".csv", ".tsv") or not path.is_file():
        return False
    return path.resolve().parent.name.lower() == "missions" or looks_like_a_mission(path)


def _roster_for(folder: Path, named: Path | None) -> Path | None:
    """On a drive, the roster lies beside the folder of missions."""
    if named:
        load_roster(named)
    folder = folder.resolve()
    return named or (folder.parent / "fighters.csv" if folder.name.lower() == "missions" else None)


def _check_missions(folder: Path, fighters: Path | None) -> None:
    paths, roster = files_in(str(folder)), _roster_for(folder, fighters)
    faults = [
        f"{path}: past the limit of {MOST_MISSIONS} missions" for path in paths[MOST_MISSIONS:]
    ]
    for path in map(Path, paths[:MOST_MISSIONS]):
        try:
            print(f'{path.name}: "{load_mission(path, roster).title}"')
        except BadInput as fault:
            faults.append(str(fault))
    if faults or not paths:
        raise BadInput("\n".join(sorted(faults)) or f"{folder}: it is a folder with no missions")


def _is_roster(path: Path) -> bool:
    """Spreadsheets also save a roster as .txt, so the contents decide where the name does not."""
    if path.suffix.lower() in (".csv", ".tsv"):
        return True
    if not path.is_file():  # a pipe can be read only once
        return False
    lines = read_text(path, MAX_BYTES).lower().splitlines()
    statements = [line.partition("#")[0] for line in lines]
    if any(line.split()[:1] == ["space"] and "," not in line for line in statements):
        return False
    is_header = (
        Columns(line.split(mark), mark).is_meant_as_header for line in lines for mark in ",;\t"
    )
    return any("dial" in line or "name" in line for line in statements) or any(is_header)


def _describe_roster(fighters: list[Fighter]) -> Iterator[str]:
    yield f"A roster of {len(fighters)} fighter{'s' * (len(fighters) != 1)}"
    names = [unicodedata.normalize("NFC", fighter.name) for fighter in fighters]
    width = max(map(len, names))
    for name, fighter in zip(names, fighters, strict=True):
        stats = f"hp {fighter.hp:<2} atk {fighter.attack}  def {fighter.defence}"
        dial = " ".join(map(maneuver_name, fighter.dial))
        if fighter.weapon:
            dial += f"  weapon {WEAPONS[fighter.weapon].name}"
        if fighter.ability:
            dial += f"  ability {ABILITIES[fighter.ability].name}"
        if fighter.points:
            dial += f"  points {fighter.points}"
        shown = plain(fighter.name)
        on_screen = f'  (on screen: "{shown}")' if shown != fighter.name else ""
        yield f"{name:<{width}}  {stats}  dial {dial}{on_screen}"


def _describe_card(card: Card) -> Iterator[str]:
    """In the card's own format, so that the coordinates chosen for it can be kept and edited."""
    paths = [
        (one, other, f"path {card.names[one]} {card.names[other]} {MARKS[mark]}".rstrip())
        for one in range(len(card.names))
        for other, mark in zip(card.links[one], card.marks[one], strict=True)
        if one < other
    ]
    exits = [text for one, other, text in paths if card.sides[one] != card.sides[other]]
    yield f"# A card of {len(card.names)} spaces and {len(paths)} paths; exits: {len(exits)}"
    for side, title in enumerate(SIDES):
        yield f"side {title}"
        for space, name in enumerate(card.names):
            if card.sides[space] == side:
                yield f"space {name} {LABELS[card.labels[space]]} {card.x[space]} {card.y[space]}"
        yield from (
            text for one, other, text in paths if card.sides[one] == card.sides[other] == side
        )
        yield f"start {card.names[card.starts[2 * side]]} {card.names[card.starts[2 * side + 1]]}"
    if exits:
        yield "# Exits"
        yield from exits
