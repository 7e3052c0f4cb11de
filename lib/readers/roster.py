"""Reads fighters.csv: here if it is laid out exactly as ours is, and otherwise in `sheet`.

The budget for opening a game, 700 ms, needs this short cut. On the emulated Pico, Jets opens in
480 ms with it, and in 830 ms through `sheet`.
"""

# build: public

from __future__ import annotations

from engine import Refused
from engine.jets.fighters import MANEUVERS, REVERSALS, Fighter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    LeftOut = list[tuple[int, str]]  # a line, and what on it is no part of the roster

MAX_FIGHTERS, MAX_NAME, MOST_POINTS = 32, 64, 999
_HEADER, _EQUIPMENT = b"name,hp,atk,def,dial", b",weapon,ability,points"
# The rows of engine/jets/arms.py, which a basic match must not load. `sheet` knows any later ones.
_WEAPONS, _ABILITIES = ",missile,rockets,cannon,turret", ",marksman,defiant,nimble,stealth,armoured"
_CHUNK, _MOST_CHUNKS = 512, 8  # a used heap has no room for a file in one piece


def read_roster(path: str, left_out: LeftOut | None = None) -> list[Fighter]:
    """Return the file's fighters, or raise BadFile. What is passed over goes into `left_out`."""
    with open(path, "rb") as file:
        head = [file.read(_CHUNK)]
        while len(head[-1]) == _CHUNK and len(head) < _MOST_CHUNKS and head[0].startswith(_HEADER):
            head.append(file.read(_CHUNK))
        fighters = _read_plain(_rows(head)) if len(head[-1]) < _CHUNK else []
        if fighters:
            return fighters
        from readers.sheet import read_sheet

        return read_sheet(file, path, head, left_out)


def _rows(chunks: list[bytes]) -> Iterator[bytes]:
    """Yield each line, stopping at one that is too long to be ours."""
    held = b""
    for chunk in chunks:
        *rows, held = (held + chunk).split(b"\n")
        for row in rows:
            yield row[:-1] if row.endswith(b"\r") else row
        if len(held) > _CHUNK:
            break
    yield held


def _read_plain(rows: Iterator[bytes]) -> list[Fighter]:
    """Return the fighters, or none if there is anything to explain, leave out or refuse."""
    header = next(rows)
    is_equipped = header == _HEADER + _EQUIPMENT
    if not (is_equipped or header == _HEADER):
        return []
    fighters: list[Fighter] = []
    names = set()
    try:
        for row in rows:
            if not row:
                continue
            if len(fighters) == MAX_FIGHTERS or len(row) > _CHUNK or max(row) > 127:
                return []
            cells = row.decode().split(",")
            equipment = _equipment(*cells[5:]) if is_equipped and len(cells) == 8 else ()
            name, hp, attack, defence, dial = cells[: len(cells) - len(equipment)]
            is_tidy = name[:1].isalpha() and name == " ".join(name.split()) and min(row) >= 32
            if not (is_tidy and len(name) <= MAX_NAME and (hp + attack + defence).isdigit()):
                return []
            maneuvers = map(_maneuver, dial.split(" "))
            fighters.append(
                Fighter(name, int(hp), int(attack), int(defence), maneuvers, *equipment)
            )
            names.add(name.lower())
    except (ValueError, Refused):
        return []
    return fighters if len(names) == len(fighters) else []


def _maneuver(name: str) -> int:
    return REVERSALS[("U1", "U2", "U3").index(name)] if name[:1] == "U" else MANEUVERS.index(name)


def _equipment(weapon: str, ability: str, points: str) -> tuple[int, ...]:
    if points and not (points.isdigit() and int(points) <= MOST_POINTS):
        raise ValueError
    return (
        _WEAPONS.split(",").index(weapon),
        _ABILITIES.split(",").index(ability),
        int(points or "0"),
    )
