"""The Biplanes veteran: it flies as the ace does, but has a rookie's lapses."""

from __future__ import annotations

from engine.biplanes import ace, rookie

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.dice import Chance
    from engine.pilots import Thinking

_LAPSES = 50  # of a hundred moves


def decide(view: State, chance: Chance) -> Thinking:
    return (rookie.decide if chance.below(100) < _LAPSES else ace.decide)(view, chance)
