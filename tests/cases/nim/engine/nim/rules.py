"""A die says who starts. Take one or two sticks; whoever takes the last wins."""

from engine import Refused, events
from engine.actions import ROLL
from engine.game import Game

TAKE = 12
TOSSING, TAKING = 1, 2


class State(Game):
    FIELDS = Game.FIELDS + ("sticks",)
    PHASES = (("", ()), ("the toss", (ROLL,)), ("{} to take", (TAKE,)))
    SHAPES = {TAKE: (1,)}

    def __init__(self, setup):
        super().__init__(setup, ("North", "South"))
        self.phase, self.round, self.sticks = TOSSING, 1, setup["sticks"]

    def dice_due(self):
        return int(self.phase == TOSSING)

    def choices(self):
        return [(TAKE, count) for count in (1, 2) if self.phase == TAKING and count <= self.sticks]

    def _roll(self, face):
        self._say(events.ROLLED, 0, face)
        self.phase, self.turn = TAKING, face % 2

    def _take(self, count):
        if (TAKE, count) not in self.choices():
            raise Refused("take one or two")
        self.sticks -= count
        self._say(events.TOOK, self.turn, count)
        if self.sticks:
            self.turn = 1 - self.turn
        else:
            self._finish(self.turn)

    def _settle(self):
        pass

    def _adjust(self, piece, value):
        self.sticks = value
        self._say(events.STICKS_SET, value)

    def _concede(self, player):
        self._say(events.CONCEDED, player)
        self._finish(1 - player)

    HANDLERS = {ROLL: _roll, TAKE: _take}
