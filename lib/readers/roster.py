"""fighters.csv. One written as ours is gets read here, quickly; any other goes to `sheet`."""

from __future__ import annotations

from engine import Refused
from engine.jets.fighters import MANEUVERS, REVERSALS, Fighter

TYPE_CHECKING = False
if TYPE_CHECKING:
    LeftOut = list[tuple[int, str]]  # a line, and what on it is no part of the roster

MAX_FIGHTERS, MAX_NAME, MOST_POINTS = 32, 64, 999
_HEADER, _EQUIPMENT = b"name,hp,atk,def,dial", b",weapon,ability,points"
# The rows of engine/jets/arms.py, which a basic match must not load. `sheet` knows any later ones.
_WEAPONS, _ABILITIES = ",missile,rockets,cannon,turret", ",marksman,defiant,nimble,stealth,armoured"
_STEP, _SHORT = 1024, 4096  # bytes: a longer file is not held in one piece


def read_roster(path: str, left_out: LeftOut | None = None) -> list[Fighter]:
    """Every fighter in the file, or BadFile. Rows and columns passed over go into `left_out`."""
    with open(path, "rb") as file:
        head = file.read(_STEP)
        if len(head) == _STEP and head.startswith(_HEADER):
            head += file.read(_SHORT - _STEP)
        fighters = _read_plain(head) if len(head) not in (_STEP, _SHORT) else []
        if fighters:
            return fighters
        from readers.sheet import read_sheet

        return read_sheet(file, path, head, left_out)


def _read_plain(raw: bytes) -> list[Fighter]:
    """Nothing if there is anything to explain, to leave out or to refuse."""
    header, *rows = raw.replace(b"\r\n", b"\n").rstrip().split(b"\n")
    is_equipped = header == _HEADER + _EQUIPMENT
    if not (is_equipped or header == _HEADER) or len(rows) > MAX_FIGHTERS or max(raw) > 127:
        return []
    fighters, names = [], set()
    try:
        for row in rows:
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
