"""Missions on the desktop: reading one as the device does, and saying what it holds."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from engine.geometry import MM
from engine.jets import objectives
from engine.jets.record.stat_lines import write_stats
from engine.jets.scenario import TERRAIN, piece_names
from engine.setup import Setup
from readers.missions import Mission, files_in, read_mission, read_title
from readers.text import BadFile
from sim.errors import BadInput
from sim.inputs.files import BUILT_IN, read_lines

LETTERS = "ABCD"
_TELLTALE = re.compile(
    r'\s*(game\s+jets\s*(#|$)|(fighter|target)\s+[a-d]\d\s+[^\s\d]|(title|brief)\s+")', re.I
)
_LINES_LOOKED_AT = 500


def load_mission(path: Path, fighters: Path | None = None) -> Mission:
    try:
        return read_mission(str(path), str(fighters or ""))
    except BadFile as error:
        raise BadInput(str(error)) from error


def built_in_missions() -> list[Path]:
    return [Path(path) for path in files_in(str(BUILT_IN / "missions"))]


def file_or_built_in(name: Path) -> Path:
    """Return the built-in mission of this title, unless there is a file of that name."""
    titled = () if name.exists() else built_in_missions()
    wanted = str(name).casefold()
    return next((path for path in titled if read_title(str(path)).casefold() == wanted), name)


def find_mission(name: Path) -> Path:
    if (path := file_or_built_in(name)).exists():
        return path
    titles = ", ".join(read_title(str(path)) for path in built_in_missions())
    raise BadInput(f"{name}: no such file or built-in mission; those are {titles}")


def looks_like_a_mission(path: Path) -> bool:
    """Return whether a file starts a game, names a piece or has a title, as only missions do."""
    return any(map(_TELLTALE.match, islice(read_lines(path), _LINES_LOOKED_AT)))


def sides_of(setup: Setup) -> dict[int, str]:
    """Return each side's letters, as `A+C`, by its first player."""
    seated = list(zip(LETTERS, setup.teams[: setup["players"]], strict=False))
    return {side: "+".join(name for name, own in seated if own == side) for _, side in seated}


def ways_to_win(setup: Setup, side: int) -> list[str]:
    return objectives.ways_to_win(setup, side, piece_names(setup))


def describe_goals(setup: Setup) -> Iterator[str]:
    for side, letters in sides_of(setup).items():
        yield f"To win, {letters} must " + ", or ".join(ways_to_win(setup, side))


def describe_mission(mission: Mission) -> Iterator[str]:
    setup = mission.setup
    yield f'A mission: "{mission.title}"'
    if mission.brief:
        yield mission.brief
    changed = [one.name for one in setup.settings if setup[one.name] != one.default]
    shown = dict.fromkeys(["mode", "players", "rules", *changed])
    yield "Settings: " + ", ".join(f"{name} {setup[name]}" for name in shown)
    starts = {piece: place for piece, *place in setup.starts}
    pieces = [fighter for squad in setup.squads for fighter in squad]
    for piece, (name, fighter) in enumerate(zip(piece_names(setup), pieces, strict=True)):
        stats = write_stats(fighter if setup.is_advanced() else fighter.basic())
        yield f"{name} {fighter.name}{'' if fighter.dial else ', a target'}: {stats}"
        if piece in starts:
            x, y, heading = starts[piece]
            yield f"   starts at {x / MM:g}, {y / MM:g}, heading {heading}"
    for kind, x, y, side in setup.terrain:
        yield f"A {TERRAIN[kind]} of {side / MM:g} mm at {x / MM:g}, {y / MM:g}"
    yield from describe_goals(setup)
    for letter, seat in zip(LETTERS, setup.seats, strict=False):
        if seat != "human":
            yield f"The {seat} flies for {letter}"
    for number, text in sorted(mission.tips, key=lambda tip: tip[0]):
        never = " (never shown: the match ends before it)" * (0 < setup["rounds"] < number)
        yield f"Tip for round {number}{never}: {text}"
