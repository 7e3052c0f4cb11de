"""The statements of solo in a record."""

from engine.actions import PASS
from engine.card import BONE, MUSTACHE
from engine.cubes import END, GO, RUSE
from engine.record.notation import CubeNotation
from engine.solo.rules import CHANGE, CROSS, KEEP, REROLL, SPEND


class SoloNotation(CubeNotation):
    FORMS = CubeNotation.FORMS + (
        ("keep", KEEP),
        ("reroll", REROLL),
        ("reroll FACE...", REROLL),
        ("go SPACE FACE", GO),
        ("change OLD NEW", CHANGE),
        ("pass", PASS),
        ("spend FACE", SPEND),
        ("bone", CROSS, BONE),
        ("mustache", CROSS, MUSTACHE),
        ("moustache", CROSS, MUSTACHE),
        ("ruse", RUSE),
        ("end", END),
    )


NOTATION = SoloNotation
