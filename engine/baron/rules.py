"""The rules of the duel."""

from __future__ import annotations

from engine import Refused
from engine.actions import CLEAR, FIRE, MOVE, PLACE, ROLL
from engine.baron.odds import COUNTER, REACH
from engine.baron.routes import RIVAL_MARK, nearest_with, route_cost, routes
from engine.cubes import BARON, BEAGLE, END, GO, RUSE, Cubes
from engine.game import ROLLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.baron.routes import Route
    from engine.game import Action
    from engine.setup import Setup

# PLACE space; GO space...; FIRE, with its distance in table mode. In table mode CLEAR, DIVE and
# RUSE stand for GO, each with the number of the rival's marks crossed.
DIVE = 15

STARTING, TOSSING, MOVING, ROUTING, CALLING, DECLARING = range(1, 7)
COUNTERING, CHASING, FOLLOWING, SHOOTING, EVADING = range(7, 12)
NO_SHOT = -1

STARTS = "{} goes first"
JAMMED = "{} stays put, guns jammed"
OUTFLOWN = "{} is outflown, turn over"
BLOCKED = "{} has no route"
WENT = "{} flies to {}"
FLEW = "{} flies"
PAID = "Marks cost {} in reserve"
DIVED = "{} dives"
COUNTERED = "{} counters"
RUSED = "{} pulls a ruse"
DECLARED = "{} will move"
FIRED = "{} fires at distance {}"
MISSED = "The shot falls short"
EVADED = "{} evades"
ENDED = "{} ends the turn"


class State(Cubes):
    FIELDS = Cubes.FIELDS + ("mover", "first", "reserve", "die", "jammed", "must_move", "distance")
    PHASES = (
        ("", ()),
        ("the Beagle to pick a start space", (PLACE,)),
        ("the roll for who goes first", (ROLL,)),
        ("the {}'s roll to move", (ROLL,)),
        ("the {}'s route", (GO,)),
        ("the {} to say how the move ended", (CLEAR, DIVE, RUSE)),
        ("the {} to move, fire or end the turn", (MOVE, FIRE, END)),
        ("the {}'s roll against the dive", (ROLL,)),
        ("the {}'s roll after the ruse", (ROLL,)),
        ("the {} to pick a space after the ruse", (PLACE,)),
        ("the {}'s roll to hit", (ROLL,)),
        ("the {}'s roll to evade", (ROLL,)),
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.phase = STARTING if self.tracked else TOSSING
        self.mover = BEAGLE  # whose turn it is; `turn` is the rival's while the rival answers
        self.first = BEAGLE
        self.reserve = 0
        self.die = 0  # the last one rolled
        self.jammed = 0
        self.must_move = 0
        self.distance = 0  # of the shot under way

    def dice_due(self) -> int:
        return int(ROLL in self.PHASES[self.phase][1])

    def shot_distance(self) -> int:
        """From the mover to the rival as a shot flies, or NO_SHOT."""
        mover = self.mover
        distance = self.card.distances(self.at[mover], RIVAL_MARK[mover])[self.at[1 - mover]]
        return distance if distance <= REACH else NO_SHOT

    def routes(self) -> Iterator[tuple[Route, int]]:
        """Every route for the die just rolled, with its cost in reserve dice."""
        mover, at = self.mover, self.at
        return routes(
            self.card, at[mover], at[1 - mover], self.die, RIVAL_MARK[mover], self.reserve
        )

    def best_routes(self) -> list[tuple[Route, int]]:
        """The cheapest route to each space that can be reached, in the card's order."""
        best: dict[int, tuple[Route, int]] = {}
        for route, cost in self.routes():
            if route[-1] not in best or cost < best[route[-1]][1]:
                best[route[-1]] = route, cost
        return [best[end] for end in sorted(best)]

    def choices(self) -> list[Action]:
        phase = self.phase
        if phase == STARTING:
            return [(PLACE, space) for space in self.card.starts]
        if phase == FOLLOWING:
            return [(PLACE, end) for end in nearest_with(self.card, self.at[self.mover], self.die)]
        if phase == ROUTING:
            return [(GO,) + route for route, _ in self.best_routes()]
        if phase == CALLING:
            return [(end, cost) for end in (CLEAR, DIVE, RUSE) for cost in range(self.reserve + 1)]
        if phase != DECLARING:
            return []
        shots: list[Action] = []
        if not (self.jammed or self.must_move):
            if not self.tracked:
                shots = [(FIRE, distance) for distance in range(REACH + 1)]
            elif self.shot_distance() != NO_SHOT:
                shots = [(FIRE,)]
        return shots + [(MOVE,), (END,)]

    def _place(self, space: int) -> None:
        self._check_space(space)
        if (PLACE, space) not in self.choices():
            wanted = "a start space" if self.phase == STARTING else f"a nearest {self.die}"
            raise Refused(f"{self.card.names[space]} is not {wanted}")
        self._stand(self.turn, space)
        if self.phase == STARTING:
            self._stand(BARON, self.card.starts[self.card.starts.index(space) ^ 1])
            self.phase = TOSSING
        else:
            self.phase = DECLARING

    def _roll(self, face: int) -> None:
        phase, mover, roller = self.phase, self.mover, self.players[self.turn]
        self._say(ROLLED, roller, face)
        strength, self.die = self.die - self.distance, face
        self.phase = DECLARING
        if phase == TOSSING:
            self.first = BEAGLE if face % 2 else BARON
            self._say(STARTS, self.players[self.first])
            self._start_turn(self.first)
        elif phase == MOVING:
            self._roll_to_move(face)
        elif phase == CHASING:
            self.phase = FOLLOWING
        elif phase == COUNTERING and face >= COUNTER:
            self._say(COUNTERED, roller)
            self._gain(1 - mover, 1)
            self.reserve = 0
        elif phase == COUNTERING:
            self._gain(mover, 2)
            self.must_move = 1
        elif phase == SHOOTING and face > self.distance:
            self.phase = EVADING
        elif phase == SHOOTING:
            self._say(MISSED)
        elif face > strength:
            self._say(EVADED, roller)
        else:
            self._gain(mover, 1)

    def _roll_to_move(self, face: int) -> None:
        self.must_move = 0
        if face == 1:
            self.jammed = 1
            self._say(JAMMED, self.players[self.mover])
        elif face == 6:
            self.reserve = 0
            self._say(OUTFLOWN, self.players[self.mover])
        else:
            self.phase = ROUTING

    def _go(self, *route: int) -> None:
        for space in route:
            self._check_space(space)
        if len(route) != self.die:
            raise Refused(f"the route must enter {self.die} spaces, not {len(route)}")
        card, mover = self.card, self.mover
        start, rival, end = self.at[mover], self.at[1 - mover], route[-1]
        cost = route_cost(card, start, rival, route, RIVAL_MARK[mover])
        self._check_cost(cost)
        self.at[mover] = end
        self._say(WENT, self.players[mover], card.names[end])
        crossed_over = card.sides[end] != card.sides[start]
        self._arrive(cost, RUSE if crossed_over else DIVE if end == rival else CLEAR)

    def _check_cost(self, cost: int) -> None:
        if not 0 <= cost <= self.reserve:
            raise Refused(f"{cost} of the rival's marks need as many dice; {self.reserve} remain")

    def _call(self, ending: int, cost: int) -> None:
        self._check_cost(cost)
        self._say(FLEW, self.players[self.mover])
        self._arrive(cost, ending)

    def _arrive(self, cost: int, ending: int) -> None:
        self.reserve -= cost
        if cost:
            self._say(PAID, cost)
        if ending != CLEAR:
            self._say(DIVED if ending == DIVE else RUSED, self.players[self.mover])
        self.phase = {CLEAR: DECLARING, DIVE: COUNTERING, RUSE: CHASING}[ending]

    def _declare_move(self) -> None:
        self._say(DECLARED, self.players[self.mover])
        self.reserve -= 1
        self.phase = MOVING

    def _fire(self, distance: int = NO_SHOT) -> None:
        if self.jammed:
            raise Refused("the guns are jammed for this turn")
        if self.must_move:
            raise Refused("after a dive the next die must move")
        if not self.tracked:
            if not 0 <= distance <= REACH:
                raise Refused(f"the players call this shot: give its distance, 0 to {REACH}")
        elif distance != NO_SHOT:
            raise Refused("the distance of a tracked shot is counted, not stated")
        else:
            distance = self.shot_distance()
            if distance == NO_SHOT:
                raise Refused(f"no route of {REACH} paths or fewer is free of the rival's marks")
        self._say(FIRED, self.players[self.mover], distance)
        self.reserve -= 1
        self.distance, self.phase = distance, SHOOTING

    def _end(self) -> None:
        self._say(ENDED, self.players[self.mover])
        self.reserve = 0

    def _start_turn(self, player: int) -> None:
        self.round += player == self.first
        self.mover, self.phase, self.reserve = player, MOVING, 2
        self.jammed = self.must_move = 0

    def _settle(self) -> None:
        if self._finish_at_goal():
            return
        if not self.tracked:
            without_card = {STARTING: TOSSING, ROUTING: CALLING, FOLLOWING: DECLARING}
            self.phase = without_card.get(self.phase, self.phase)
        if self.phase == ROUTING and not any(self.routes()):
            self._say(BLOCKED, self.players[self.mover])
            self.phase = DECLARING
        if self.phase == DECLARING and not self.reserve:
            self._start_turn(1 - self.mover)
        answering = self.phase in (COUNTERING, CHASING, FOLLOWING, EVADING)
        self.turn = 1 - self.mover if answering else self.mover

    HANDLERS = {
        PLACE: _place,
        ROLL: _roll,
        GO: _go,
        CLEAR: lambda self, cost: self._call(CLEAR, cost),
        DIVE: lambda self, cost: self._call(DIVE, cost),
        RUSE: lambda self, cost: self._call(RUSE, cost),
        MOVE: _declare_move,
        FIRE: _fire,
        END: _end,
    }
