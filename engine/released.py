"""Events as release 1.0 gave them to programs: a sentence with {} in it, then what fills them.

No screen or pilot uses this module. `Game.apply` and the old names of sentences load it.
"""

from __future__ import annotations

from engine import events as kinds
from engine.wording import spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game, Told

# By module, the constants that held its sentences.
_OLD_NAMES = {
    "engine.game": {
        "ROLLED": kinds.ROLLED,
        "CONCEDED": kinds.CONCEDED,
        "UNTRACKED": kinds.UNTRACKED,
        "WON": kinds.WON,
        "DRAWN": kinds.DRAWN,
    },
    "engine.planes": {
        "PLACED": kinds.PLACED,
        "ADJUSTED": kinds.HP_SET,
        "OVERRULED": kinds.OVERRULED,
        "FLEW_CLEAR": kinds.FLEW_CLEAR,
        "COLLIDED": kinds.COLLIDED,
        "HELD_FIRE": kinds.HELD_FIRE,
        "NEW_ROUND": kinds.NEW_ROUND,
    },
    "engine.jets.rules": {
        "DIALLED": kinds.DIALLED,
        "STARTS": kinds.STARTS,
        "FLEW": kinds.FLEW,
        "MOVED": kinds.MOVED,
        "FLEW_OFF": kinds.FLEW_OFF,
        "FIRED": kinds.FIRED,
        "KEYED_HITS": kinds.KEYED_HITS,
        "UNHARMED": kinds.UNHARMED,
        "DAMAGED": kinds.DAMAGED,
        "DESTROYED": kinds.DESTROYED,
    },
    "engine.biplanes.rules": {
        "FLEW": kinds.SWUNG,
        "BARREL_ROLLED": kinds.BARREL_ROLLED,
        "FIRED": kinds.SHOT_AT,
        "EVADED": kinds.DODGED,
        "DAMAGED": kinds.LOST_BARREL,
        "CRASHED": kinds.CRASHED,
    },
    "engine.cubes": {"STANDS": kinds.STANDS, "SCORED": kinds.SCORED, "ADJUSTED": kinds.SCORE_SET},
    "engine.baron.rules": {
        "STARTS": kinds.STARTS,
        "JAMMED": kinds.JAMMED,
        "OUTFLOWN": kinds.OUTFLOWN,
        "BLOCKED": kinds.BLOCKED,
        "WENT": kinds.WENT,
        "FLEW": kinds.WENT_ON,
        "PAID": kinds.PAID,
        "DIVED": kinds.DIVED,
        "COUNTERED": kinds.COUNTERED,
        "RUSED": kinds.RUSED,
        "DECLARED": kinds.DECLARED,
        "FIRED": kinds.FIRED_FROM,
        "MISSED": kinds.MISSED,
        "EVADED": kinds.EVADED,
        "ENDED": kinds.ENDED,
    },
    "engine.solo.rules": {
        "NEW_ROUND": kinds.NEW_ROUND,
        "KEPT": kinds.KEPT,
        "REROLLS": kinds.REROLLS,
        "STEPPED": kinds.STEPPED,
        "SPENT": kinds.SPENT,
        "CROSSED": kinds.CROSSED,
        "RUSED": kinds.EXITED,
        "CHANGED": kinds.CHANGED,
        "PASSED": kinds.PASSED,
        "ROUND_OVER": kinds.ROUND_OVER,
    },
}


class Sentence(tuple):
    """It still knows the event that it tells, for `sim.study.arena.Tally`."""

    event: Event


def old_sentence(module: str, name: str) -> str:
    for home in (module, "engine.planes", "engine.game"):  # rules imported these, and so had them
        if name in _OLD_NAMES[home]:
            return spell(None, (_OLD_NAMES[home][name], 0, 0, 0, 0))[0]
    raise AttributeError(f"{module} has no {name}")


def as_told(state: Game, events: list[Event]) -> list[Told]:
    told: list[Told] = []
    for event in events:
        if isinstance(event[0], str):
            told.append(event)
        elif event[0] < kinds.FIRST_REASON:
            sentence = Sentence(spell(state, event))
            sentence.event = event
            told.append(sentence)
    return told
