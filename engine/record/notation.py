"""Statements and actions, each turned into the other by one table of forms.

A form is a pattern, a verb, and any arguments that the pattern's own words fix. In a pattern, a
word in capitals stands for one argument, and a last one that ends in `...` for one or more.
"""

from __future__ import annotations

from engine import Refused
from engine.actions import ADJUST, COLLIDE, CONCEDE, NUDGE, OVERRULE, PASS, PLACE, ROLL, UNTRACK
from engine.record.header import Header
from engine.record.words import cite, quote, read_length, read_whole, write_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.cubes import Cubes
    from engine.game import Action, Game
    from engine.planes import Planes

    Form = tuple[Any, ...]

_LENGTHS = ("X", "Y")
_SIGNED = ("HEADING", "ANGLE")
_MOST_LISTED = 16


class Notation:
    """A game's notation fills in FORMS, and `names` for the arguments that are not numbers."""

    HEADER = Header
    FORMS: tuple[Form, ...] = (
        ("roll FACE...", ROLL),
        ("concede PLAYER", CONCEDE),
        ("mode table", UNTRACK),
    )

    def __init__(self, state: Game) -> None:
        self.state = state
        self.names: dict[str, Sequence[str]] = {
            "PLAYER": [name if len(name) == 1 else name.lower() for name in state.players]
        }

    @classmethod
    def keywords(cls) -> list[str]:
        return sorted({form[0].split()[0] for form in cls.FORMS})

    def read(self, keyword: str, words: list[str]) -> Action:
        forms = [form for form in self.FORMS if form[0].split()[0] == keyword]
        for form in forms:
            slots = _stretch(form[0].split()[1:], len(words))
            if slots is not None and all(
                slot.isupper() or slot == word.lower() for slot, word in zip(slots, words)
            ):
                pairs = [(slot, word) for slot, word in zip(slots, words) if slot.isupper()]
                return form[1:] + tuple([self._read_argument(*pair) for pair in pairs])
        raise Refused("write it as: " + ", or ".join([form[0] for form in forms]))

    def write(self, action: Action) -> str:
        for form in self.FORMS:
            fixed, pattern = form[1:], form[0].split()
            if action[: len(fixed)] != fixed:
                continue
            arguments = list(action[len(fixed) :])
            literals = [slot for slot in pattern if not slot.isupper()]
            slots = _stretch(pattern, len(literals) + len(arguments))
            if slots is not None:
                return " ".join(
                    [
                        self._write_argument(slot, arguments.pop(0)) if slot.isupper() else slot
                        for slot in slots
                    ]
                )
        raise Refused(f"no statement stands for the action {action}")

    def advice(self, refused: Sequence[str]) -> str:
        """List in words what would have been legal, those most like the refused words first."""
        due = self.state.dice_due()
        if due:
            return f"roll with {due} {'die' if due == 1 else 'dice'}, 1 to 6"
        start = " ".join(refused[:2]).lower() + " "
        legal = [self.write(action) for action in self.choices()]
        alike = [text for text in legal if text.lower().startswith(start)]
        legal = alike + [text for text in legal if text not in alike]
        if len(legal) > _MOST_LISTED:
            legal[_MOST_LISTED:] = [f"and {len(legal) - _MOST_LISTED} more"]
        return ", ".join(legal) or "only a correction"

    def hindsight(self, previous: Action, refused: Action) -> str:
        """Explain how the previous action ruled out this one, if the state no longer shows it."""
        return ""

    def choices(self) -> list[Action]:
        return self.state.choices()

    def conceal(self, actions: list[Action]) -> list[Action]:
        """Remove the secrets from `state`, and return the actions after it without theirs."""
        return actions

    def fingerprint(self) -> list[int]:
        """Return numbers for the parts of the setup that a packed state depends on."""
        setup, numbers = self.state.setup, []
        for at, setting in enumerate(setup.settings):
            index = list(setting.values).index(setup[setting.name])
            if not setting.optional:
                numbers.append(index)
            elif setup[setting.name] != setting.default:
                numbers += [-at, index]
        return numbers

    def _read_argument(self, slot: str, word: str) -> int:
        if slot in _LENGTHS:
            return read_length(word, slot)
        if slot not in self.names:
            return read_whole(word, slot, slot in _SIGNED)
        names, wanted = self.names[slot], word.lower()
        for index, name in enumerate(names):
            if name.lower() == wanted:
                return index
        if not names:
            raise Refused("nothing is tracked in table mode")
        known = f"; there are {', '.join(names)}" if len(names) <= _MOST_LISTED else ""
        raise Refused(f"there is no {slot.lower()} {cite(word)}{known}")

    def _write_argument(self, slot: str, value: int) -> str:
        if slot in self.names:
            return quote(self.names[slot][value])
        return write_length(value) if slot in _LENGTHS else str(value)


class PlaneNotation(Notation):
    state: Planes
    FORMS = Notation.FORMS + (
        ("place PIECE X Y HEADING", PLACE),
        ("collide PIECE...", COLLIDE),
        ("pass", PASS),
        ("overrule", OVERRULE),
        ("adjust PIECE hp HP", ADJUST),
        ("adjust PIECE at X Y HEADING", NUDGE),
    )

    def __init__(self, state: Planes) -> None:
        super().__init__(state)
        self.names["PIECE"] = state.names

    def fingerprint(self) -> list[int]:
        sides = list(self.state.sides)
        return super().fingerprint() + (sides if sides != list(self.state.owners) else [])


class CubeNotation(Notation):
    state: Cubes
    FORMS = Notation.FORMS + (
        ("place SPACE", PLACE),
        ("adjust PLAYER score SCORE", ADJUST),
        ("adjust PLAYER at SPACE", NUDGE),
    )

    def __init__(self, state: Cubes) -> None:
        super().__init__(state)
        self.names["SPACE"] = state.card.names if state.setup["mode"] == "tracked" else ()

    def fingerprint(self) -> list[int]:
        numbers, card = super().fingerprint(), self.state.card
        for space in range(len(self.names["SPACE"])):
            numbers += [card.labels[space], card.sides[space]]
            for path in sorted(zip(card.links[space], card.marks[space])):
                numbers.extend(path)
        return numbers


def _stretch(pattern: list[str], count: int) -> list[str] | None:
    """Return the pattern as `count` slots, or None if it cannot have that many."""
    if pattern and pattern[-1].endswith("...") and count >= len(pattern):
        return pattern[:-1] + [pattern[-1][:-3]] * (count - len(pattern) + 1)
    return pattern if count == len(pattern) else None
