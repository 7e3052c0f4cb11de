"""Missions: files that hold the header of a Jets record. They are read a line at a time."""

from __future__ import annotations

import os
from binascii import crc32

import data
from engine import Refused
from engine.record.words import MAX_STATEMENT, cite, read_whole, split
from engine.setup import BUILT_IN, Setup
from readers.text import BadFile, encodable, read_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.jets.fighters import Fighter
    from engine.jets.record.header import JetsHeader

MOST_MISSIONS, MOST_BYTES = 32, 4096  # of the players' own
_LONGEST_NAME = 40  # bytes of a file's name that a save keeps
_LONGEST_TITLE, MAX_NAME = 24, 64  # as in a record, and a roster
_LONG_LINE = 400  # more than any statement needs
_LITTER = ("thumbs.db", "desktop.ini")
_COPIES = (".bak", ".old", ".orig", ".swp", ".tmp")  # each may have a number after it
_IS_FOLDER, _SIZE = 0x4000, 6  # in what `os.stat` gives
IN_A_MATCH = " place dial roll first move overrule adjust concede snapshot "


class Mission:
    setup: Setup  # only from `read_mission`

    def __init__(self, title: str, brief: str, tips: list[tuple[int, str]]) -> None:
        self.title, self.brief, self.tips = title, brief, tips


# build: overlay readers.listing
def mission_files(own_folder: str) -> list[str]:
    """Return the built-in missions' paths and then the players' own, each sorted by name."""
    return files_in(data.path("missions")) + files_in(own_folder)[:MOST_MISSIONS]


# build: overlay readers.listing
def left_over(own_folder: str) -> int:
    """Return how many of the players' missions are past the limit, and so not offered."""
    return max(0, len(files_in(own_folder)) - MOST_MISSIONS)


# build: overlay readers.listing
def files_in(folder: str) -> list[str]:
    """Return a folder's files, without those that editors and operating systems leave behind."""
    try:
        names = sorted([(name.lower(), name) for name in os.listdir(folder)])
    except OSError:
        return []
    paths = [
        f"{folder}/{name}"
        for folded, name in names
        if name[0] not in ".~" and name[-1] not in "#~" and folded not in _LITTER
        if folded[folded.rfind(".") :].rstrip("0123456789") not in _COPIES
    ]
    return [path for path in paths if not _is_folder(path)]


# build: overlay readers.listing
def read_title(path: str) -> str:
    """Return a mission's title, or its file's name if it has none or cannot be read that far."""
    try:
        for _, words in statements(path, "title"):
            if title := " ".join(words[1:]).strip():
                return title[:_LONGEST_TITLE]
    except BadFile:
        pass
    return title_from_name(path)


def title_from_name(path: str) -> str:
    name = _name_of(path)
    return (name.rpartition(".")[0] or name)[:_LONGEST_TITLE]


# build: overlay readers.rare
def roster_for(path: str, roster_file: str) -> list[Fighter]:
    """Return the roster if the mission takes a fighter from it, and otherwise nothing."""
    if all(len(words) != 3 for _, words in statements(path, "fighter")):
        return []
    from readers.roster import read_roster

    try:
        return read_roster(roster_file)
    except OSError:
        return read_roster(data.path("fighters.csv"))


def read_mission(path: str, roster_file: str = "", roster: Sequence[Fighter] = ()) -> Mission:
    """Return the mission with a setup that is ready to start, or raise BadFile.

    A board passes what `roster_for` gave it, as it has no room for both readers at once.
    """
    from engine.jets.record.header import JetsHeader

    header = JetsHeader(Setup("jets"), roster)
    setup, keywords = header.setup, header.keywords()
    peaks: list[int] = []  # their lines
    starts: list[int] = []
    try:
        for number, words in statements(path):
            is_first, header.line = not header.line, number
            keyword = words[0].lower()
            if is_first:
                if [word.lower() for word in words] != ["game", "jets"]:
                    raise Refused("a mission starts with: game jets")
            elif keyword == "name":  # as in the header of an exported match
                continue
            elif keyword not in keywords:
                raise Refused(_out_of_place(words[0], header))
            else:
                if keyword in ("fighter", "target") and len("".join(words[2:3])) > MAX_NAME:
                    raise Refused(f"a name has at most {MAX_NAME} characters")
                if keyword == "fighter" and len(words) == 3 and not header.roster:
                    header.roster = roster_for(path, roster_file)
                header.read(keyword, words[1:])
                if keyword in ("peak", "at"):
                    (starts if keyword == "at" else peaks).append(number)
        if not header.line:
            raise BadFile(path, 1, "there is no statement; a mission starts with: game jets")
        header.finish()
        setup.check()
    except Refused as refusal:
        raise BadFile(path, header.blame or header.line, str(refusal))
    if peaks or starts:
        from readers.zones import check

        check(setup, path, peaks + starts)
    setup.title, setup.mission = setup.title or title_from_name(path), _saved_name(path)
    mission = Mission(setup.title, header.brief, header.tips)
    mission.setup = setup
    return mission


# build: overlay readers.listing
def mission_of(setup: Setup, own_folder: str) -> Mission | None:
    """Return the briefing and tips of a match's mission, if a file still has them."""
    if not setup.title:
        return None
    folders = [own_folder, data.path("missions")]
    if setup.source:
        folders = [folders[setup.source == BUILT_IN]]
    if mission := _find_words([f"{folder}/{setup.mission}" for folder in folders], setup.title):
        return mission
    # Its name is too long to save, or has changed.
    paths = [path for folder in folders for path in files_in(folder)[:MOST_MISSIONS]]
    paths.sort(key=lambda path: _saved_name(path) != setup.mission)
    return _find_words(paths, setup.title)


# build: overlay readers.listing
def tips_for(setup: Setup, own_folder: str, round: int) -> list[str]:
    mission = mission_of(setup, own_folder)
    return [text for own, text in mission.tips if own == round] if mission else []


# build: overlay readers.listing
def _find_words(paths: list[str], title: str) -> Mission | None:
    for path in paths:
        if read_title(path) != title:
            continue
        mission = Mission(title, "", [])
        try:
            for _, words in statements(path, "brief", "tip"):
                if words[0].lower() == "brief":
                    mission.brief = " ".join(words[1:]).strip()
                elif words[2:]:
                    text = " ".join(words[2:]).strip()
                    mission.tips.append((read_whole(words[1], "ROUND"), text))
        except (BadFile, Refused):  # it has been spoilt since the match began
            continue
        return mission
    return None


def statements(path: str, *only: str) -> Iterator[tuple[int, list[str]]]:
    """Yield (line number, words) for each statement, or only for those with these keywords."""
    number, line = 0, ""
    try:
        if os.stat(path)[_SIZE] > MOST_BYTES:
            raise BadFile(path, 0, f"too big: the limit is {MOST_BYTES // 1024} KB")
        with open(path, "rb") as file:
            for number, piece in read_pieces(file, path):
                if len(line) < _LONG_LINE or "#" not in line:  # a long comment is not kept
                    line = (line + piece.rstrip("\n"))[: MAX_STATEMENT + 1]
                if piece.endswith("\n"):
                    start = line.split(None, 1)[:1]
                    if start and (not only or start[0].lower() in only) and (words := split(line)):
                        yield number, words
                    line = ""
    except Refused as refusal:
        raise BadFile(path, number, str(refusal))
    except OSError as error:
        raise BadFile(path, 0, f"it cannot be read: {error}")


# build: overlay readers.rare
def _out_of_place(word: str, header: JetsHeader) -> str:
    if word.lower() == "game":
        return "a mission holds one game"
    if f" {word.lower()} " in IN_A_MATCH:
        return f"{cite(word)} belongs to a match, and a mission holds only a header"
    return f"a mission has no statement {cite(word)}; it takes {', '.join(header.keywords())}"


def _name_of(path: str) -> str:
    return encodable(path.replace("\\", "/").rpartition("/")[2])


def _saved_name(path: str) -> str:
    """Return what a save knows a file by: its name, or the CRC of a long one."""
    name = _name_of(path)
    return name if len(name.encode()) <= _LONGEST_NAME else str(crc32(name.encode()))


# build: overlay readers.listing
def _is_folder(path: str) -> bool:
    try:
        return bool(os.stat(path)[0] & _IS_FOLDER)
    except OSError:  # reading it will say why
        return False
