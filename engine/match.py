"""A match is its setup plus its actions. Undo, history, saves and export all read this log."""

from __future__ import annotations

from array import array

from engine.actions import CORRECTIONS, ROLL
from engine.packing import pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.dice import Chance
    from engine.game import Action, Event, Game
    from engine.setup import Setup

CHECKPOINT_EVERY = 20  # actions; looking back never replays more


class Log:
    """Packed actions, and what undo leaves behind. It needs no rules, so a save loads into it."""

    def __init__(self) -> None:
        self._packed = bytearray()  # a verb, then its packed arguments
        self._ends = array("H", (0,))
        self.origin: list[int] = []  # a packed state, if the early history is gone
        self.redeal: list[int] = []  # dice taken back, to be dealt again in this order
        self.undos = 0  # those past a roll or a reveal
        self.corrections = 0

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: int) -> Action:
        start, end = self._ends[index], self._ends[index + 1]
        return (self._packed[start],) + tuple(unpack(self._packed[start + 1 : end]))

    def verb(self, index: int) -> int:
        return self._packed[self._ends[index]]

    def add(self, verb: int, arguments: bytes) -> None:
        self._packed.append(verb)
        self._packed.extend(arguments)
        self._ends.append(len(self._packed))
        if verb == ROLL and self.redeal:
            del self.redeal[: len(unpack(arguments))]
        self.corrections += verb in CORRECTIONS

    def cut(self, length: int, counted: bool) -> None:
        """Take back every action from `length` on."""
        for index in range(len(self) - 1, length - 1, -1):
            verb = self.verb(index)
            if verb == ROLL:
                self.redeal = list(self[index][1:]) + self.redeal
            self.corrections -= verb in CORRECTIONS
        self._packed[self._ends[length] :] = b""
        self._ends[length + 1 :] = array("H")
        self.undos += counted

    def restart_from(self, origin: list[int]) -> None:
        self._packed, self._ends, self.origin = bytearray(), array("H", (0,)), origin


class Match:
    def __init__(self, setup: Setup, log: Log | None = None) -> None:
        """A new match, or one whose log `catch_up` will replay."""
        self.setup = setup
        self.log = Log() if log is None else log
        self.state = setup.start()
        if self.log.origin:
            self.state.unpack(self.log.origin)
        self.played = 0  # actions of the log that `state` reflects
        self._checkpoints = [array("i", self.state.pack())]

    def catch_up(self) -> None:
        """Replay the log. If an action fails, `played` is its index."""
        while self.played < len(self.log):
            self._advance(self.log[self.played])

    def play(self, action: Action) -> list[Event]:
        events = self._advance(action)
        self.log.add(action[0], pack(action[1:]))
        return events

    def deal(self, chance: Chance) -> Action:
        """The roll that is due: dice that were taken back, before any fresh ones."""
        due = self.state.dice_due()
        again = self.log.redeal[:due]
        return (ROLL,) + tuple(again + chance.roll(due - len(again)))

    def state_at(self, length: int) -> Game:
        """The state after the first `length` actions."""
        checkpoint = length // CHECKPOINT_EVERY
        state = self.state.copy()
        state.unpack(self._checkpoints[checkpoint])
        for index in range(checkpoint * CHECKPOINT_EVERY, length):
            state.apply(self.log[index])
        return state

    def reveals_since(self, length: int) -> bool:
        """Whether going back to `length` takes back a roll or a reveal."""
        log, reveals = self.log, self.state.REVEALS
        return any(log.verb(index) in reveals for index in range(length, len(log)))

    def rewind(self, length: int, counted: bool) -> None:
        self.state = self.state_at(length)
        self.played = length
        del self._checkpoints[length // CHECKPOINT_EVERY + 1 :]
        self.log.cut(length, counted)

    def forget_history(self) -> None:
        """Make the present state the start of the log."""
        origin = self.state.pack()
        self.log.restart_from(origin)
        self.played = 0
        self._checkpoints = [array("i", origin)]

    def _advance(self, action: Action) -> list[Event]:
        events = self.state.apply(action)
        self.played += 1
        if self.played % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(array("i", self.state.pack()))
        return events
