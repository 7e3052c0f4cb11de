"""The rules of the duel."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.actions import CLEAR, FIRE, MOVE, NUDGE, PLACE, ROLL
from engine.baron.odds import COUNTER, REACH, dive_ways, shot_ways
from engine.baron.routes import RIVAL_MARK, nearest_with, route_cost, routes
from engine.cubes import BARON, BEAGLE, END, GO, RUSE, Cubes
from engine.game import EXACT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.baron.routes import Route
    from engine.game import Action, Event
    from engine.setup import Setup

# PLACE space; GO space...; FIRE, with its distance in table mode. In table mode CLEAR, DIVE and
# RUSE stand for GO, each with the number of the rival's marks crossed.
DIVE = 15

STARTING, TOSSING, MOVING, ROUTING, CALLING, DECLARING = range(1, 7)
COUNTERING, CHASING, FOLLOWING, SHOOTING, EVADING = range(7, 12)
NO_SHOT = -1
RESERVE = 2  # dice, as a turn opens
_SHOT, _DIVE, _COUNTER = range(3)  # the attacks that luck is counted for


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
    SHAPES = {
        PLACE: (1,),
        NUDGE: (2,),
        CLEAR: (1,),
        DIVE: (1,),
        RUSE: (1,),
        MOVE: (0,),
        FIRE: (0, 1),
        END: (0,),
    }

    # build: overlay engine.baron.rare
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

    # build: overlay engine.baron.rare
    def expected(self, *terms: int) -> int:
        if terms[0] == _SHOT:
            missed, hit = shot_ways(terms[1])
            return hit * EXACT // (missed + hit)
        countered, struck = dive_ways()
        return (2 * struck if terms[0] == _DIVE else countered) * EXACT // (countered + struck)

    def shot_distance(self) -> int:
        """Return how far a shot flies from the mover to the rival, or NO_SHOT."""
        mover = self.mover
        distance = self.card.distances(self.at[mover], RIVAL_MARK[mover])[self.at[1 - mover]]
        return distance if distance <= REACH else NO_SHOT

    def opens_turn(self) -> bool:
        """Return whether the die that is due is a turn's first."""
        return self.phase == MOVING and self.reserve == RESERVE

    def weigh_shot(self) -> Event:
        """Return the WEIGHED event of the shot just rolled, while the rival is to evade."""
        strength = self.die - self.distance
        return events.WEIGHED, self.die, self.distance, strength, self.turn, strength + 1

    def routes(self) -> Iterator[tuple[Route, int]]:
        """Return every route for the die just rolled, with its cost in reserve dice."""
        mover, at = self.mover, self.at
        return routes(
            self.card, at[mover], at[1 - mover], self.die, RIVAL_MARK[mover], self.reserve
        )

    def best_routes(self) -> list[tuple[Route, int]]:
        """Return the cheapest route to each space that can be reached, in the card's order."""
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

    # build: overlay engine.baron.rare
    def is_foregone(self, action: Action) -> bool:
        if self.phase == ROUTING:
            return all(route[-1] == action[-1] for route, _ in self.routes())
        return self.phase == FOLLOWING and len(self.choices()) == 1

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
        phase, weighed = self.phase, self.weigh_shot()
        self._say(events.ROLLED, self.turn, face)
        self._say(events.FACES, self.turn, face)
        self.phase, self.die = DECLARING, face
        if phase == TOSSING:
            self.first = BEAGLE if face % 2 else BARON
            self._say(events.STARTS, self.first)
            self._start_turn(self.first)
        elif phase == MOVING:
            self._roll_to_move(face)
        elif phase == CHASING:
            self.phase = FOLLOWING
        elif phase == COUNTERING:
            self._resolve_dive(face >= COUNTER)
        elif phase == EVADING:
            self._resolve_shot(weighed, face)
        elif face > self.distance:
            self.phase = EVADING
        else:
            self._say(events.MISSED)
            self._say(events.ATTACKED, self.mover, 0, _SHOT, self.distance)

    def _resolve_dive(self, is_countered: bool) -> None:
        mover = self.mover
        if is_countered:
            self._say(events.COUNTERED, 1 - mover)
            self._gain(1 - mover, 1)
            self.reserve = 0
        else:
            self._gain(mover, 2)
            self.must_move = 1
        self._say(events.ATTACKED, mover, 2 * (not is_countered), _DIVE)
        self._say(events.ATTACKED, 1 - mover, int(is_countered), _COUNTER)

    def _resolve_shot(self, weighed: Event, face: int) -> None:
        is_hit = face < weighed[-1]
        self._say(*weighed)
        if is_hit:
            self._gain(self.mover, 1)
        else:
            self._say(events.EVADED, self.turn)
        self._say(events.ATTACKED, self.mover, int(is_hit), _SHOT, self.distance)

    def _roll_to_move(self, face: int) -> None:
        self.must_move = 0
        if face == 1:
            self.jammed = 1
            self._say(events.JAMMED, self.mover)
        elif face == 6:
            self.reserve = 0
            self._say(events.OUTFLOWN, self.mover)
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
        self._say(events.WENT, mover, end)
        crossed_over = card.sides[end] != card.sides[start]
        self._arrive(cost, RUSE if crossed_over else DIVE if end == rival else CLEAR)

    def _check_cost(self, cost: int) -> None:
        if not 0 <= cost <= self.reserve:
            raise Refused(f"{cost} of the rival's marks need as many dice; {self.reserve} remain")

    # build: overlay engine.baron.rare
    def _call(self, ending: int, cost: int) -> None:
        self._check_cost(cost)
        self._say(events.WENT_ON, self.mover)
        self._arrive(cost, ending)

    def _arrive(self, cost: int, ending: int) -> None:
        self.reserve -= cost
        if cost:
            self._say(events.PAID, cost)
        if ending != CLEAR:
            self._say(events.DIVED if ending == DIVE else events.RUSED, self.mover)
        self.phase = {CLEAR: DECLARING, DIVE: COUNTERING, RUSE: CHASING}[ending]

    def _declare_move(self) -> None:
        self._say(events.DECLARED, self.mover)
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
        self._say(events.FIRED_FROM, self.mover, distance)
        self.reserve -= 1
        self.distance, self.phase = distance, SHOOTING

    def _end(self) -> None:
        self._say(events.ENDED, self.mover)
        self.reserve = 0

    def _start_turn(self, player: int) -> None:
        self.round += player == self.first
        self.mover, self.phase, self.reserve = player, MOVING, RESERVE
        self.jammed = self.must_move = 0

    def _settle(self) -> None:
        if self._finish_at_goal():
            return
        if not self.tracked:
            without_card = {STARTING: TOSSING, ROUTING: CALLING, FOLLOWING: DECLARING}
            self.phase = without_card.get(self.phase, self.phase)
        if self.phase == ROUTING and not any(self.routes()):
            self._say(events.BLOCKED, self.mover)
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
