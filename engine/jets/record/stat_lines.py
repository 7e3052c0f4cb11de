"""A fighter or a target written out in full: `hp 3 atk 2 def 1 weapon missile dial F1 U2`."""

# build: joins engine.jets.record.header

from __future__ import annotations

from engine import Refused
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import Fighter, maneuver_name
from engine.jets.record.spelling import read_maneuvers
from engine.jets.scenario import make_target
from engine.record.words import cite, read_whole

_SYNONYMS = {
    "hull": "hp",
    "attack": "atk",
    "defence": "def",
    "defense": "def",
    "armored": "armoured",
}


def read_fighter(name: str, words: list[str]) -> Fighter | None:
    """Read a fighter from its words, or return None if they do not have that form."""
    given = _read_stats(words, ("hp", "atk", "def", "dial"), ("weapon", "ability"))
    if not given:
        return None
    hp, attack, defence = [read_whole(given[stat][0], stat, True) for stat in ("hp", "atk", "def")]
    weapon = _read_row(given, "weapon", [row.name for row in WEAPONS])
    ability = _read_row(given, "ability", [row.name for row in ABILITIES])
    return Fighter(name, hp, attack, defence, read_maneuvers(given["dial"]), weapon, ability)


def read_target(name: str, words: list[str]) -> Fighter | None:
    given = _read_stats(words, ("hp", "def"), ())
    if not given:
        return None
    hp, defence = [read_whole(given[stat][0], stat, True) for stat in ("hp", "def")]
    return make_target(name, hp, defence)


# build: overlay engine.jets.writing
def write_stats(piece: Fighter) -> str:
    if not piece.dial:
        return f"hp {piece.hp} def {piece.defence}"
    words = [f"hp {piece.hp} atk {piece.attack} def {piece.defence}"]
    words += ["weapon", WEAPONS[piece.weapon].name] * bool(piece.weapon)
    words += ["ability", ABILITIES[piece.ability].name] * bool(piece.ability)
    return " ".join(words + ["dial"] + [maneuver_name(maneuver) for maneuver in piece.dial])


def _read_stats(
    words: list[str], needed: tuple[str, ...], optional: tuple[str, ...]
) -> dict[str, list[str]]:
    """Return the words that follow each label, or {} if the form is wrong.

    Every label takes one word, except `dial`.
    """
    given: dict[str, list[str]] = {}
    stat = ""
    for word in words:
        label = _SYNONYMS.get(word.lower(), word.lower())
        if label in needed + optional and label not in given:
            stat, given[label] = label, []
        elif stat:
            given[stat].append(word)
        else:
            return {}
    is_single = all(len(given[stat]) == 1 for stat in given if stat != "dial")
    return given if is_single and all(stat in given for stat in needed) else {}


def _read_row(given: dict[str, list[str]], stat: str, names: list[str]) -> int:
    if stat not in given:
        return 0
    word = given[stat][0]
    name = _SYNONYMS.get(word.lower(), word.lower())
    if name not in names[1:]:
        raise Refused(f"there is no {stat} {cite(word)}; there are {', '.join(names[1:])}")
    return names.index(name)
