"""The base class of every game: who must decide, what they may do, and what came of it."""

# build: move refusals
# build: joins engine.referee

from __future__ import annotations

from engine import Refused, events
from engine.actions import ADJUST, CONCEDE, NUDGE, OVERRULE, ROLL, UNTRACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Self

    from engine.setup import Setup

    Action = tuple[int, ...]
    Event = tuple[int, ...]  # a kind from engine/events.py, then its integers
    Told = tuple[Any, ...]  # a sentence with {} in it, then what fills them
    Summary = dict[str, Any]  # as JSON would hold it

NOBODY = -1  # as the winner of a draw, a target not chosen, or a viewer with no secrets
OVER = 0  # the phase that ends every game
EXACT = 1000  # expected damage is in thousandths of a hit point, to keep it an integer


def tell(event: Told) -> str:
    """Put into words one of the events that `Game.apply` gives."""
    parts = [" ".join(map(str, part)) if isinstance(part, tuple) else part for part in event[1:]]
    return event[0].format(*parts)


def find(happened: list[Event], *kinds: int) -> Event:
    """Return the first event of one of these kinds, or an empty one."""
    for event in happened:
        if event[0] in kinds:
            return event
    return ()


class Game:
    """A match's state. A game fills in the tables below and the methods that raise here.

    A handler checks everything before it changes anything. `_settle` then does whatever needs
    neither a choice nor a die, so that a correction can come at any point.
    """

    # Everything that play changes; each is an integer or a list of integers.
    FIELDS: tuple[str, ...] = ("phase", "turn", "round", "winner", "tracked")
    # By phase: what is awaited, in words, and the verbs that can supply it.
    PHASES: tuple[tuple[str, tuple[int, ...]], ...] = ()
    HANDLERS: dict[int, Callable[..., None]] = {}
    # How many arguments a verb may have, for each that cannot have any number.
    SHAPES: dict[int, tuple[int, ...]] = {}
    # Verbs that show what was hidden, so that taking one back asks first.
    REVEALS: tuple[int, ...] = (ROLL,)
    MOVES: tuple[int, ...] = ()  # the verbs that OVERRULE can come before
    PILOTS_FLY_UNTRACKED = False  # whether a pilot keeps its seat in table mode
    overruled = 0  # whether the players make this turn's calls, though the match is tracked
    _measuring = False

    # build: overlay engine.starting
    def __init__(self, setup: Setup, players: Sequence[str]) -> None:
        self.setup = setup
        self.players = players
        self.phase = OVER
        self.turn = 0  # the player who decides, or for whom the dice are rolled
        self.round = 0
        self.winner = NOBODY
        self.tracked = int(setup["mode"] == "tracked")
        self._events: list[Event] = []

    @property
    def over(self) -> bool:
        return self.phase == OVER

    def dice_due(self) -> int:
        """Return how many dice decide next, or 0 when player `turn` does."""
        raise NotImplementedError

    def choices(self) -> list[Action]:
        """List player `turn`'s legal actions. Of angles, places and collisions, list a sample."""
        raise NotImplementedError

    # build: overlay engine.rare
    def awaited(self) -> str:
        """Say in words what the match waits for."""
        return self.PHASES[self.phase][0].format(self.players[self.turn])

    # build: overlay engine.rare
    def summary(self) -> Summary:
        """Return the public state, with lengths in the engine's units."""
        winner = None if self.winner == NOBODY else self.players[self.winner]
        return {"over": self.over, "winner": winner}

    def name_of(self, slot: str, *numbers: int) -> str:
        """Return the words for `numbers[0]` in this slot of an event's sentence."""
        return self.players[numbers[0]]

    def expected(self, *terms: int) -> int:
        """Return the mean damage, times EXACT, of an attack with an ATTACKED event's terms."""
        raise NotImplementedError

    def standing(self) -> list[int]:
        """List the players who are still in the match."""
        return list(range(len(self.players)))

    def best_mark(self) -> tuple[int, ...]:
        """Return a solo win's level, then the numbers that rank the win. Lower is better."""
        return ()

    def planners(self) -> list[int]:
        """List the players who have yet to plan, in a phase where all plan at once in secret."""
        return []

    def plan(self, player: int, action: Action | None) -> Action:
        """Return the action that makes or replaces this player's plan, or raise Refused.

        Given no action, return a placeholder for their next plan that does not say what it is.
        """
        raise NotImplementedError

    def is_foregone(self, action: Action) -> bool:
        """Return whether an action needs no asking: it is blank, forced, or already answered."""
        return False

    def author(self, action: Action) -> int:
        """Return the player whose choice this action would be."""
        return self.turn

    def conceal(self, action: Action, player: int) -> Action:
        """Return the action without whatever is secret from this player."""
        return action

    # build: overlay engine.rare
    def apply(self, action: Action) -> list[Told]:
        """Perform an action, and return its events as sentences for `tell`."""
        from engine.wording import spell_all

        return spell_all(self, self.perform(action))

    def perform(self, action: Action, measuring: bool = False) -> list[Event]:
        """Carry out an action and report what happened, or raise Refused.

        `measuring` adds the measurements behind the calls, which a replay has no time for.
        """
        if not measuring:
            return self._perform(action)
        self._measuring = True
        try:
            return self._perform(action)
        finally:
            del self._measuring

    def _perform(self, action: Action) -> list[Event]:
        if self.phase == OVER:
            raise Refused("the match is over")
        verb, arguments = action[0], action[1:]
        happened = self._events = []
        if verb in self.PHASES[self.phase][1]:
            if verb == ROLL:
                self._check_roll(arguments)
            self.HANDLERS[verb](self, *arguments)
        elif verb == ADJUST:
            self._adjust(*arguments)
        elif verb == CONCEDE:
            self._concede(*arguments)
        elif verb not in (NUDGE, UNTRACK, OVERRULE):
            raise Refused("the match waits for " + self.awaited())
        elif verb == OVERRULE:
            raise Refused("only a tracked plane's move can be overruled, just before it")
        elif not self.tracked:
            raise Refused("nothing is tracked in table mode")
        elif verb == NUDGE:
            self._nudge(*arguments)
        else:
            self.tracked = 0
            self._say(events.UNTRACKED)
        if self.phase != OVER:
            self._settle()
        return happened

    def copy(self) -> Self:
        clone = object.__new__(type(self))
        get, put, is_a, a_list = getattr, setattr, isinstance, list  # locals are quicker
        for name in self.__dict__:  # `items()` and slices would make garbage on a board
            value = get(self, name)
            put(clone, name, value.copy() if is_a(value, a_list) else value)
        return clone

    def view(self, player: int) -> Self:
        """Return a copy without what this player may not know."""
        return self.copy()

    def pack(self) -> list[int]:
        numbers = []
        for name in self.FIELDS:
            value = getattr(self, name)
            if isinstance(value, list):
                numbers.append(len(value))
                numbers.extend(value)
            else:
                numbers.append(value)
        return numbers

    # build: overlay engine.rewinding
    def unpack(self, numbers: Sequence[int]) -> None:
        at = 0
        for name in self.FIELDS:
            number = numbers[at]
            at += 1
            if isinstance(getattr(self, name), list):
                setattr(self, name, list(numbers[at : at + number]))
                at += number
            else:
                setattr(self, name, number)

    def _say(self, *event: int) -> None:
        self._events.append(event)

    def _finish(self, winner: int) -> None:
        self.phase, self.winner = OVER, winner
        self._events.append((events.DRAWN,) if winner == NOBODY else (events.WON, winner))

    def _check_roll(self, faces: Sequence[int]) -> None:
        due = self.dice_due()
        if len(faces) != due:
            dice = "die" if due == 1 else "dice"
            raise Refused(f"this roll is of {due} {dice}, not {len(faces)}")
        if min(faces) < 1 or max(faces) > 6:
            raise Refused("a die shows 1 to 6")

    # build: overlay engine.rare
    def _check_player(self, player: int) -> None:
        if not 0 <= player < len(self.players):
            raise Refused("there is no such player")

    def _settle(self) -> None:
        raise NotImplementedError

    def _adjust(self, piece: int, value: int) -> None:
        raise NotImplementedError

    def _nudge(self, piece: int, *place: int) -> None:
        raise NotImplementedError

    def _concede(self, player: int) -> None:
        raise NotImplementedError
