"""Maneuvers as people write them, in a roster or a record."""

from __future__ import annotations

from engine import Refused
from engine.jets.fighters import MANEUVERS

_TURNS = ("L90", "L45", "F", "R45", "R90", None, "U")  # each is three maneuvers on from the last
_SPEEDS = ("1", "2", "3")


def read_maneuvers(words: list[str]) -> list[int]:
    """Return the maneuvers that these words name, in order. `L45 2x` and `l45 2` mean `L45-2`."""
    maneuvers = []
    typed = ""  # the words of one maneuver so far
    for word in words:
        typed = f"{typed} {word}" if typed else word
        spelled = typed.upper()
        if spelled in MANEUVERS:
            maneuvers.append(MANEUVERS.index(spelled))
            typed = ""
            continue
        # A word processor turns the hyphen into a dash, and the x into a times sign.
        spelled = spelled.replace("–", "-").replace("—", "-").replace("×", "X").replace("°", "")
        turn = spelled[:1] if spelled[:1] in ("F", "U") else spelled[:3]
        speed = spelled[len(turn) :].lstrip(" -")
        if turn not in _TURNS or (speed and speed.strip("X ") not in _SPEEDS):
            raise Refused(f'unknown maneuver "{typed[:24]}"{_advice(spelled, turn, speed)}')
        if speed:
            maneuvers.append(_TURNS.index(turn) * 3 + _SPEEDS.index(speed.strip("X ")))
            typed = ""
    if typed:
        raise Refused(f'maneuver "{typed}" needs a speed, 1 to 3')
    return maneuvers


# build: overlay engine.jets.record.advice
def _advice(spelled: str, turn: str, speed: str) -> str:
    """Return what to write in place of an unknown maneuver, if that can be told."""
    digits = "".join([letter for letter in spelled if letter.isdigit()])
    name = "".join([letter for letter in spelled if letter.isalpha()]).rstrip("X")
    for what, ours, theirs in (
        ("a reversal", "U", "K KT KTURN KOIOGRAN I IMMELMANN UTURN"),
        ("straight ahead", "F", "S STRAIGHT FORWARD"),
    ):
        if name in theirs.split():
            return f": {what} is {ours}" + (digits if digits in _SPEEDS else f"1 to {ours}3")
    if turn in _TURNS and speed.lstrip("X ")[:1].isdigit():
        return ": speeds are 1 to 3" + (", one to a maneuver" if "-" in speed else "")
    return ": turns are 45 or 90" if turn[:1] in ("L", "R") and turn[1:2].isdigit() else ""
