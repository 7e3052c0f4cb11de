"""What every computer pilot is: `decide(view, chance)` in engine/GAME/rookie.py or ace.py.

It is a generator. It yields now and then, so that a screen can show a sign of life, and returns
an action and its reason, in at most 40 ASCII characters. It may change `view`, a copy without
the others' secrets; `chance` is apart from the dice; and it remembers nothing.
"""

# build: joins engine.referee

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.game import Action

    Decision = tuple[Action, str]
    Thinking = Generator[None, None, Decision]


def percent(ways: int, total: int) -> int:
    """Return a rounded percentage, never 0 or 100 while the other outcome can still happen."""
    return max(int(ways > 0), min((200 * ways + total) // (2 * total), 99 + (ways == total)))
