from engine.nim.rules import TAKE

from engine.record.notation import Notation


class NimNotation(Notation):
    FORMS = Notation.FORMS + (("take COUNT", TAKE),)


NOTATION = NimNotation
