"""What the duel and solo share: cubes on the card, and a race to ten."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.card import MARKS
from engine.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from engine.game import Summary
    from engine.setup import Setup

BEAGLE, BARON = 0, 1
NOWHERE = -1
GOAL = 10

# Verbs of both games.
GO = 12
RUSE = 13
END = 14


class Cubes(Game):
    FIELDS = Game.FIELDS + ("score", "at")

    # build: overlay engine.cubes_rare
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, ("Beagle", "Baron"))
        if self.tracked and setup.card is None:
            raise Refused("a tracked match needs a card")
        self.card: Card = setup.card  # type: ignore[assignment]  # table mode never reads it
        self.score = [0, 0]
        self.at = [NOWHERE, NOWHERE]

    # build: overlay engine.cubes_rare
    def name_of(self, slot: str, *numbers: int) -> str:
        names = self.card.names if slot == "space" else MARKS if slot == "mark" else self.players
        return names[numbers[0]]

    # build: overlay engine.cubes_rare
    def summary(self) -> Summary:
        summary = super().summary()
        if summary["winner"]:
            summary["winner"] = summary["winner"].lower()
        summary["score"] = {"beagle": self.score[BEAGLE], "baron": self.score[BARON]}
        if self.tracked:
            summary["at"] = {
                name.lower(): self.card.names[space]
                for name, space in zip(self.players, self.at)
                if space != NOWHERE
            }
        return summary

    def _check_space(self, space: int) -> None:
        if not 0 <= space < len(self.card.names):
            raise Refused("there is no such space")

    def _stand(self, player: int, space: int) -> None:
        self.at[player] = space
        self._say(events.STANDS, player, space)

    def _gain(self, player: int, points: int) -> None:
        self.score[player] = min(GOAL, self.score[player] + points)
        self._say(events.SCORED, player, points, self.score[player])

    def _finish_at_goal(self) -> bool:
        if GOAL in self.score:
            self._finish(self.score.index(GOAL))
        return self.over

    # build: overlay engine.cubes_rare
    def _adjust(self, piece: int, value: int) -> None:
        self._check_player(piece)
        if not 0 <= value <= GOAL:
            raise Refused(f"a score is from 0 to {GOAL}")
        self.score[piece] = value
        self._say(events.SCORE_SET, piece, value)

    # build: overlay engine.cubes_rare
    def _nudge(self, piece: int, *place: int) -> None:
        self._check_player(piece)
        (space,) = place
        self._check_space(space)
        if self.at[piece] == NOWHERE:
            raise Refused(f"the {self.players[piece]} is not on the card")
        other = self.at[1 - piece]
        if other != NOWHERE and self.card.sides[space] != self.card.sides[self.at[piece]]:
            raise Refused("only a ruse takes a duel to the other side of the card")
        self._stand(piece, space)

    # build: overlay engine.cubes_rare
    def _concede(self, player: int) -> None:
        self._check_player(player)
        self._say(events.CONCEDED, player)
        self._finish(1 - player)
