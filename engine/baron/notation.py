"""The statements of the duel in a record."""

from engine.actions import CLEAR, FIRE, MOVE
from engine.baron.rules import DIVE
from engine.cubes import END, GO, RUSE
from engine.record.notation import CubeNotation


class DuelNotation(CubeNotation):
    FORMS = CubeNotation.FORMS + (
        ("go SPACE...", GO),
        ("clear", CLEAR, 0),
        ("clear MARKS", CLEAR),
        ("dive", DIVE, 0),
        ("dive MARKS", DIVE),
        ("ruse", RUSE, 0),
        ("ruse MARKS", RUSE),
        ("move", MOVE),
        ("fire", FIRE),
        ("fire DISTANCE", FIRE),
        ("end", END),
    )


NOTATION = DuelNotation
