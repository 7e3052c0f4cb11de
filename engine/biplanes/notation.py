"""The statements of Biplanes in a record."""

from __future__ import annotations

from engine import Refused
from engine.actions import CLEAR, FIRE
from engine.biplanes.odds import COLOURS
from engine.biplanes.rules import BARREL, COLOUR, FLY, LEFT, RIGHT
from engine.biplanes.settings import MOST_BARRELS
from engine.record.header import PlaneHeader
from engine.record.notation import PlaneNotation
from engine.record.words import read_whole
from engine.setup import BARRELS


class BiplanesHeader(PlaneHeader):
    def keywords(self) -> list[str]:
        return super().keywords() + ["barrels"]

    def read(self, keyword: str, words: list[str]) -> None:
        if keyword != "barrels":
            super().read(keyword, words)
            return
        if len(words) != 2:
            raise Refused("write it as: barrels PLAYER N")
        player, barrels = self._read_player(words[0]), read_whole(words[1], keyword, signed=True)
        if not 1 <= barrels <= MOST_BARRELS:
            raise Refused(f"barrels must be a whole number from 1 to {MOST_BARRELS}")
        self.state_once(f"barrels {self.LETTERS[player]}", barrels)
        self.setup.barrels[player] = barrels

    def write(self, keyword: str) -> list[str]:
        if keyword != "barrels":
            return super().write(keyword)
        seated = zip(self.LETTERS, self.setup.barrels[: self.setup["players"]])
        return [f"barrels {letter} {barrels}" for letter, barrels in seated if barrels != BARRELS]


class BiplanesNotation(PlaneNotation):
    HEADER = BiplanesHeader
    # The colours come first, or `roll red` would be tried as a number.
    FORMS = (
        ("roll red", COLOUR, COLOURS.index("red")),
        ("roll green", COLOUR, COLOURS.index("green")),
        ("fly ANGLE", FLY),
        ("barrel left", BARREL, LEFT),
        ("barrel right", BARREL, RIGHT),
        ("clear", CLEAR),
        ("fire PIECE", FIRE),
    ) + PlaneNotation.FORMS

    def fingerprint(self) -> list[int]:
        barrels = list(self.state.full_hp)
        return super().fingerprint() + (barrels if set(barrels) != {BARRELS} else [])


NOTATION = BiplanesNotation
