"""`tallyho check`: read one of the players' files as the device would, and say what it holds."""

import argparse
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from engine import GAMES
from engine.card import LABELS, MARKS, SIDES, Card
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import Fighter, maneuver_name
from readers.columns import Columns
from readers.misnamed import CARD, MISSIONS, ROSTER, SETTINGS, near_misses
from readers.missions import MOST_MISSIONS, Mission, files_in
from readers.text import MAX_BYTES
from sim.deploy import settings_file
from sim.deploy.manifest import MANIFEST
from sim.errors import BadInput
from sim.inputs.files import load_card, load_roster, read_lines, read_text
from sim.inputs.missions import (
    describe_mission,
    file_or_built_in,
    load_mission,
    looks_like_a_mission,
)
from sim.inputs.runners import late_runners
from ui.accents import plain

_ON_A_DRIVE = ("boot_out.txt", MANIFEST, "flash.bin")  # the last is a simulator's or a Pi's


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a roster (.csv), a card, a mission or a built-in one's title, a folder of missions, "
        "settings.toml, or a whole drive",
    )
    parser.add_argument(
        "--fighters", type=Path, metavar="FILE", help="the roster that a mission takes names from"
    )


def run(args: argparse.Namespace) -> None:
    path = file_or_built_in(args.file)
    if ".toml" in path.name.lower():
        settings_file.check(path)
    elif path.is_dir() and _is_drive(path):
        _check_drive(path, args.fighters)
    elif path.is_dir():
        _check_missions(path, _roster_for(path, args.fighters))
    elif _is_mission(path):
        mission = load_mission(path, _roster_for(path.parent, args.fighters))
        print(*describe_mission(mission), sep="\n")
        for note in _notes_on(mission):
            print(f"Note: {note}")
    elif why := _why_none_of_ours(path):
        raise BadInput(f"{path}: {why}")
    elif is_roster(path):
        _check_roster(path)
    else:
        print(*_describe_card(load_card(path)), sep="\n")


def _is_drive(folder: Path) -> bool:
    """Return whether a folder is laid out as a drive, however roughly, and not as `missions` is."""
    if any((folder / name).is_file() for name in _ON_A_DRIVE):
        return True
    if folder.resolve().name.lower() == MISSIONS:
        return False
    if any((folder / name).exists() for name in (MISSIONS, ROSTER, CARD, SETTINGS)):
        return True
    # Missions that lie loose are what a folder of missions has, so only its subfolders count.
    wanted = (CARD, SETTINGS, ROSTER) if files_in(str(folder)) else (MISSIONS,)
    return any(near_misses(str(folder), name) for name in wanted)


def _check_drive(drive: Path, fighters: Path | None) -> None:
    """Check each of the owner's files, where the board would look for it."""
    settings = drive / "settings.toml"
    content = settings_file.load(settings) if settings.is_file() else b""
    values = settings_file.read(content, settings_file.version_on(settings.parent)).values

    def place(setting: str, usual: str) -> Path:
        return drive / (str(values.get(f"TALLYHO_{setting}", "")).strip("/ ") or usual)

    roster, missions = place("FIGHTERS", "fighters.csv"), place("MISSIONS", "missions")
    checks: list[tuple[Path, Callable[[Path], None]]] = [
        (settings, settings_file.check),
        (roster, _check_roster),
        (place("CARD", "card.txt"), lambda path: print(next(_describe_card(load_card(path)))[2:])),
        (missions, lambda path: _check_missions(path, fighters or roster)),
    ]
    faults = []
    print(f"{drive} is a handheld's drive")
    for path, check in checks:
        is_there = bool(files_in(str(path))) if path == missions else path.exists()
        print(f"\n{path}:{'' if is_there else ' none'}")
        for note in near_misses(str(drive), path.name):
            print(note)
        try:
            if is_there:
                check(path)
        except BadInput as fault:
            faults.append(str(fault))
    if faults:
        raise BadInput("\n".join(faults))


def _notes_on(mission: Mission) -> Iterator[str]:
    """Yield what is legal in a mission, but unlikely to be meant."""
    setup = mission.setup
    yield from late_runners(setup)
    if setup.is_advanced():
        notes = {fighter.left_out for squad in setup.squads for fighter in squad} - {""}
        yield from (f"in the roster, {note}" for note in sorted(notes))


def _check_roster(path: Path) -> None:
    left_out: list[tuple[int, str]] = []
    print(*_describe_roster(load_roster(path, left_out)), sep="\n")
    for line, what in sorted(left_out, key=lambda note: note[0]):
        print(f"Left out, line {line}, {what}")


def _why_none_of_ours(path: Path) -> str | None:
    if path.suffix.lower() in (".csv", ".tsv") or not path.is_file():
        return None
    statements = (line.partition("#")[0].lower().split() for line in read_lines(path))
    first = next(filter(None, islice(statements, MAX_BYTES)), None)
    if not first and path.stat().st_size <= MAX_BYTES:  # a longer one is refused for its size
        return "it is empty, or all comments, so it is no roster, card or mission"
    if first and len(first) == 2 and first[0] == "game":
        if first[1] not in GAMES:
            return "a mission starts with: game jets"
        return f"it is a record of {first[1]}, which `tallyho replay` reads; only jets has missions"
    return None


def _is_mission(path: Path) -> bool:
    if path.suffix.lower() in (".csv", ".tsv") or not path.is_file():
        return False
    return path.resolve().parent.name.lower() == "missions" or looks_like_a_mission(path)


def _roster_for(folder: Path, named: Path | None) -> Path | None:
    """Return the roster that is named, or else the one beside a drive's folder of missions."""
    if named:
        load_roster(named)
    folder = folder.resolve()
    return named or (folder.parent / "fighters.csv" if folder.name.lower() == "missions" else None)


def _check_missions(folder: Path, roster: Path | None) -> None:
    paths = files_in(str(folder))
    faults = [
        f"{path}: past the limit of {MOST_MISSIONS} missions" for path in paths[MOST_MISSIONS:]
    ]
    for path in map(Path, paths[:MOST_MISSIONS]):
        try:
            mission = load_mission(path, roster)
            print(f'{path.name}: "{mission.title}"')
            for note in _notes_on(mission):
                print(f"  Note: {note}")
        except BadInput as fault:
            faults.append(str(fault))
    if faults or not paths:
        raise BadInput("\n".join(sorted(faults)) or f"{folder}: it is a folder with no missions")


def is_roster(path: Path) -> bool:
    """Return whether a file is a roster: by its name or, as it may be a .txt, by its contents."""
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
    """Yield the card in its own format, so that its coordinates can be kept and edited."""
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
