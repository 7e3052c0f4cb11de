"""Finds which mission a record is of, so that its match has that one's tips and medals."""

from collections.abc import Iterator
from pathlib import Path

from engine.jets.dealt import LAST_NUMBER
from engine.jets.dealt.missions import random_mission
from engine.jets.record.stat_lines import write_stats
from engine.record.words import quote
from engine.setup import RANDOM, Setup
from readers.missions import (
    Mission,
    mission_files,
    mission_of,
    read_mission,
    read_title,
    title_from_name,
)
from readers.text import BadFile
from saves.logbook import file_source, source_of

_TAKEN_UP = ".taken-up.txt"  # hidden, so that it is not offered as a mission


def adopt_mission(
    setup: Setup, words: Mission, record: Path, folder: Path, roster: Path | None
) -> dict[Path, str]:
    """Give a record's setup its source, and a way to its briefing and tips.

    Return any file to write for that. A record holds only a title, which missions may share: it is
    of a listed or a random one if their scenarios agree, and otherwise of a mission of its own.
    """
    has_words = bool(words.brief or words.tips)
    if has_words:
        setup.title = setup.title or title_from_name(str(record))
    if not setup.title:
        return {}
    for known in _of_title(setup.title, record, folder, roster):
        has_other_words = has_words and (known.brief, known.tips) != (words.brief, words.tips)
        if _scenario(known.setup) == _scenario(setup) and not has_other_words:
            setup.source, setup.mission = known.setup.source, known.setup.mission
            setup.tip_rounds = known.setup.tip_rounds
            return {}
    setup.source, setup.mission = file_source(_TAKEN_UP), _TAKEN_UP
    if has_words:
        lines = [f"title {quote(setup.title)}", f"brief {quote(words.brief)}"]
        lines += [f"tip {number} {quote(text)}" for number, text in words.tips]
        return {folder / _TAKEN_UP: "\n".join(lines) + "\n"}
    if earlier := mission_of(setup, str(folder)):
        setup.tip_rounds = tuple(sorted({number for number, _ in earlier.tips}))
    return {}


def _of_title(title: str, record: Path, folder: Path, roster: Path | None) -> Iterator[Mission]:
    """Yield the missions that have this title, starting with any file of the record's name."""
    paths = [path for path in mission_files(str(folder)) if read_title(path) == title]
    paths.sort(key=lambda path: (Path(path).name != record.name, path != str(record)))
    for path in paths:
        try:
            mission = read_mission(path, str(roster or ""))
        except BadFile:
            continue
        mission.setup.source = source_of(path, str(folder))
        yield mission
    number = title.partition(" ")[0]
    if number and not number.strip("0123456789") and 1 <= int(number) <= LAST_NUMBER:
        setup, brief = random_mission(int(number))
        mission = Mission(setup.title, brief, [])
        mission.setup, setup.source = setup, RANDOM
        yield mission


def _scenario(setup: Setup) -> list[object]:
    """Return what a briefing's choices, such as the mode and who flies, leave as it is."""
    squads = [[(one.name, write_stats(one)) for one in squad] for squad in setup.squads]
    layout = [sorted(rows) for rows in (setup.terrain, setup.starts, setup.goals)]
    rules = [setup[one.name] for one in setup.settings if one.name not in ("mode", "dials")]
    return [setup.title, rules, setup.teams[: setup["players"]], squads, layout]
