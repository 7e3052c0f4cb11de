"""Finds files that were meant for Tallyho, but have the wrong name or lie in the wrong place."""

# build: joins menus.setup.near_misses

from __future__ import annotations

import os

ROSTER, CARD, SETTINGS, MISSIONS = "fighters.csv", "card.txt", "settings.toml", "missions"
_STEMS = {
    ROSTER: ("fighter", "roster"),
    CARD: ("card",),
    SETTINGS: ("setting", ".toml"),
    MISSIONS: ("mission",),
}
_SHEETS, _DOCUMENTS = " csv tsv xls xlsx ods numbers ", " doc docx odt pages rtf "
_NEVER_MEANT = " bak old orig swp tmp bin py mpy uf2 keys pdf png jpg "
_OURS = ("boot_out.txt", "tallyho-files.txt")  # on every drive, and not worth the time to read


def near_misses(drive: str, wanted: str) -> list[str]:
    """Return a sentence about each thing on the drive that looks meant to be `wanted`."""
    if wanted not in _STEMS:  # a setting has named another file
        return []
    is_there, notes = _exists(f"{drive}/{wanted}"), []
    for name in _names_in(drive):
        if name.lower() == wanted and is_there:
            continue
        path, kind = f"{drive}/{name}", name.lower().rpartition(".")[2]
        if wanted == MISSIONS and _is_mission(path):
            notes.append(f'"{name}" is not read here: move it into the folder "{MISSIONS}".')
        elif _resembles(name.lower(), kind, wanted, is_there) and not _is_mission(path):
            notes.append(f'"{name}" is not read: {_remedy(path, kind, wanted, is_there)}.')
        elif not is_there and "." not in name and _exists(f"{path}/{wanted}"):
            notes.append(f'"{name}/{wanted}" is not read: move it to the top of the drive.')
    for name in _names_in(f"{drive}/{MISSIONS}") if wanted == MISSIONS else ():
        if _names_in(f"{drive}/{MISSIONS}/{name}"):
            notes.append(f'"{MISSIONS}/{name}" is not read: move its files up into "{MISSIONS}".')
    return notes


def _resembles(name: str, kind: str, wanted: str, is_there: bool) -> bool:
    """Return whether a name is a near miss. Beside the real file, only a newer copy may be."""
    if f" {kind.rstrip('0123456789')} " in _NEVER_MEANT or name == "pyproject.toml":
        return False
    is_sheet = f" {kind} " in _SHEETS
    if is_sheet and wanted != ROSTER:
        return False
    if is_there and wanted != MISSIONS:
        stem, _, extension = wanted.partition(".")
        mark = name[len(stem) :].replace("." + extension, "").replace(".txt", "")
        mark = "".join([letter for letter in mark.replace("sheet", "") if letter not in " ()-_"])
        return name.startswith(stem) and (mark.isdigit() or not mark)
    return any(stem in name for stem in _STEMS[wanted]) or (is_sheet and "log" not in name)


def _remedy(path: str, kind: str, wanted: str, is_there: bool) -> str:
    if wanted == MISSIONS:
        what = "its files" if _names_in(path) or kind == "zip" else "each mission, as plain text,"
        return f'put {what} in a folder named "{MISSIONS}"'
    if kind not in ("csv", "tsv") and f" {kind} " in _SHEETS + _DOCUMENTS:
        return f'save it as {"CSV UTF-8" if wanted == ROSTER else "plain text"}, named "{wanted}"'
    return f'name it "{wanted}"' + " in place of the one that is there, or delete it" * is_there


def _is_mission(path: str) -> bool:
    """Return whether a file starts as a mission does, and has no play in it."""
    if not path.lower().endswith(".txt") or path.rpartition("/")[2] in _OURS:
        return False
    from readers.missions import IN_A_MATCH, statements
    from readers.text import BadFile

    try:
        found = [words for _, words in statements(path, "game", *IN_A_MATCH.split())]
    except BadFile:
        return False
    return len(found) == 1 and " ".join(found[0]).lower() == "game jets"


def _names_in(folder: str) -> list[str]:
    try:
        return sorted([name for name in os.listdir(folder) if name[0] not in ".~_"])
    except OSError:
        return []


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
