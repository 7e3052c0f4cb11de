"""What people call a roster's columns, when they have not read the manual."""

from __future__ import annotations

from readers.columns import EVERYDAY, GRID, LIKELY, PART, POSSIBLE

_CRAFT = " fighter jet plane aircraft airplane aeroplane ship craft unit "
# In the singular. Never `weapon`, `ability`, `points` or `shields`, which mean other things.
_WORDS = (
    ("name", EVERYDAY, " name "),
    ("name", LIKELY, _CRAFT),
    ("name", POSSIBLE, " type model callsign designation "),
    ("hp", EVERYDAY, " hp hull hit hitpoint health "),
    ("hp", LIKELY, " life live structure wound "),
    ("atk", EVERYDAY, " atk att attk attack "),
    ("atk", LIKELY, " firepower offence offense gun "),
    ("def", EVERYDAY, " def defence defense defend "),
    ("def", LIKELY, " agility agi evade evasion dodge "),
    ("def", POSSIBLE, " armour armor "),
    ("dial", EVERYDAY, " dial maneuver manoeuvre manoeuver maneuvre manouver manouvre manuever "),
    ("dial", LIKELY, " move movement "),
)
_FILLERS = (
    " dice die d point pt value rating stat score strength max maximum base total starting start"
    " number no of the list available allowed legal "
)
_SEQUELS = " a b c cont continued extra more other additional part st nd rd th "
_DIRECTIONS = " straight forward ahead left right turn bank hard "
_LONGEST = 60  # characters; anything longer is a sentence


def meaning(heading: str) -> tuple[str, int]:
    """Return the column that a heading in lower case names, or "", and how well it names it."""
    if len(heading) > _LONGEST:
        return "", 0
    if maneuver_in(heading):
        return "dial", GRID
    outside, _, inside = heading.replace("[", "(").partition("(")
    words, aside = _words(outside), _words(inside)
    rest = [word for word in words if not _among(word, _SEQUELS + _DIRECTIONS)]
    column, fit = _look_up(rest)
    if column == "dial":
        numbered = outside.strip(" ")[-1:].isdigit() or inside.strip(" )]").isdigit()
        goes_on = aside and all(_among(word, _SEQUELS + _DIRECTIONS) for word in aside)
        if numbered or goes_on or rest != words:
            return column, PART if fit == EVERYDAY else GRID
        return column, fit
    if words and all(_among(word, _DIRECTIONS) for word in words):
        return "dial", GRID
    if column and rest == words:
        return column, fit
    column = _look_up(aside)[0]  # as in "Toughness (HP)"
    return column, POSSIBLE


def maneuver_in(heading: str) -> str:
    """Return the maneuver or turn that heads a column, as `L45-2` or `L45`, or else ""."""
    text = heading.upper()
    for word, letter in (("STRAIGHT", "F"), ("FORWARD", "F"), ("LEFT", "L"), ("RIGHT", "R")):
        text = text.replace(word, letter)
    for mark in " -–_°X×":
        text = text.replace(mark, "")
    if text in ("U1", "U2", "U3", "K1", "K2", "K3"):  # a K is refused, with our name for it
        return text
    turn = text[:1] if text[:1] == "F" else text[:3]
    speed = text[len(turn) :]
    is_maneuver = turn in ("F", "L45", "R45", "L90", "R90") and speed in tuple("0123456789") + ("",)
    return (f"{turn}-{speed}" if speed and turn != "F" else text) if is_maneuver else ""


def _words(text: str) -> list[str]:
    """Return the words in the singular, without those that add nothing."""
    text = text.replace("œ", "oe").replace("é", "e").replace(".", "").replace("'s", "")
    words = "".join([char if char >= "a" else " " for char in text]).split()
    words = [word[:-1] if word[-1] == "s" and len(word) > 2 else word for word in words]
    return [word for word in words if not _among(word, _FILLERS)]


def _among(word: str, words: str) -> bool:
    return f" {word} " in words


def _look_up(words: list[str]) -> tuple[str, int]:
    """Return the column that every one of these words names, so `attack range` names none."""
    words = [word for word in words if not _among(word, _CRAFT)] or words
    found = [(column, fit) for word in words for column, fit, own in _WORDS if _among(word, own)]
    if not found or len(found) < len(words) or min(found)[0] != max(found)[0]:
        return "", 0
    return min(found)
