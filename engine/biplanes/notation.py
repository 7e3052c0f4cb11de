"""The statements of Biplanes in a record."""

from engine.actions import CLEAR, FIRE
from engine.biplanes.odds import COLOURS
from engine.biplanes.rules import BARREL, COLOUR, FLY, LEFT, RIGHT
from engine.record.notation import PlaneNotation


class BiplanesNotation(PlaneNotation):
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


NOTATION = BiplanesNotation
