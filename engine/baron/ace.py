"""The duel's ace: plans its turn by the odds, and weighs where the turn will leave it.

A "worth" is the hits that it expects to score in the rest of this turn, less those that it expects
to take in the rival's next. Dives decide most of that. A route can be flown either way, so one
search outward from the rival finds every space from which a die could dive on them.
"""

from __future__ import annotations

from engine.actions import FIRE, MOVE
from engine.baron.odds import REACH, dive_ways, shot_ways
from engine.baron.routes import RIVAL_MARK
from engine.baron.rules import DECLARING, RESERVE, ROUTING, STARTING
from engine.cubes import END, GO, GOAL
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.baron.rules import State
    from engine.dice import Chance
    from engine.game import Action

    Thought = Generator[None, None, tuple[Action, str]]
    Reach = list[bytearray]  # for each face from 2 to 5, the least cost of a route to each space

_HIT = 360
_LAST_HIT = 2 * _HIT  # the one that wins the match
_SPARE_DIE = 130  # the worth of a die whose use is not looked into
_NO_ROUTE = RESERVE + 1  # as a cost
_USUAL_RANK = 6  # in eighths: where a die's best route usually ends, among all spaces by worth
_VISITS = 256  # split among the spaces: how many routes of one length may go on from each
_MOST_ROUTES = 900  # a crowded card has thousands, but these reach nearly every end
_ROUTES_PER_PAUSE = 60  # under 50 ms on a board


def decide(view: State, chance: Chance) -> Thought:
    """Yield while thinking, then return an action for player `view.turn` and its reason."""
    if view.phase not in (ROUTING, DECLARING):
        return (yield from _place(view))
    plan = _Plan(view)
    yield from plan.work_out()
    return (yield from plan.route() if view.phase == ROUTING else plan.declare())


def _place(view: State) -> Thought:
    card, me, best = view.card, view.turn, None
    for action in view.choices():
        here, rival, dice = action[1], view.at[1 - me], view.reserve
        if view.phase == STARTING:
            rival, dice = card.starts[card.starts.index(here) ^ 1], RESERVE + 1
        worth = _threat(view, me, (yield from _walk(view, me, rival)), here)
        theirs = yield from _walk(view, 1 - me, rival)
        worth -= _threat(view, 1 - me, theirs, here) * dice // (RESERVE + 1)
        if view.phase != STARTING and not view.jammed:
            worth -= _shot_worths(view, 1 - me, rival)[here] * dice
        if best is None or worth > best[0]:
            best = worth, action, _danger_reason(theirs, here)
    assert best is not None
    return best[1:]


def _walk(view: State, player: int, start: int) -> Generator[None, None, Reach]:
    """Return the cheapest route's cost from `start` to each space, for each face from 2 to 5."""
    links, marks, sides = view.card.links, view.card.marks, view.card.sides
    mark, wall = RIVAL_MARK[player], view.at[1 - view.turn]
    reach = [bytearray(bytes((_NO_ROUTE,)) * len(sides)) for _ in range(5)]
    visits, most = bytearray(4 * len(sides)), _VISITS // len(sides)
    trails: list[tuple[tuple[int, ...], int]] = [((start,), 0)]  # with their costs
    count = 0
    while trails:  # depth first, which keeps few of them at a time
        trail, paid = trails.pop()
        here, steps = trail[-1], len(trail) - 1
        costs = reach[steps]
        for end, crossed in zip(links[here], marks[here]):
            cost = paid + (crossed == mark)
            if cost > RESERVE or end in trail or sides[end] != sides[here] != sides[start]:
                continue
            if cost < costs[end]:
                costs[end] = cost
            if steps < 4 and end != wall and visits[4 * end + steps] < most:
                visits[4 * end + steps] += 1
                trails.append((trail + (end,), cost))
        count += 1
        if count % _ROUTES_PER_PAUSE == 0:
            yield
    return reach[1:]


def _hit_worth(view: State, player: int, ahead: int = 0) -> int:
    """Return the worth of this player's next hit, or of the one after."""
    needed = GOAL - view.score[player] - ahead
    return _HIT if needed > 1 else _LAST_HIT * needed


def _dive_worth(view: State, player: int) -> int:
    countered, struck = dive_ways()
    strike = _hit_worth(view, player) + _hit_worth(view, player, 1)
    return (struck * strike - countered * _hit_worth(view, 1 - player)) // 6


def _shot_worths(view: State, player: int, target: int) -> list[int]:
    """Return the worth of one shot at the target, from each space."""
    worths = [shot_ways(far)[1] * _hit_worth(view, player) // 36 for far in range(REACH + 1)]
    distances = view.card.distances(target, RIVAL_MARK[player])
    return [0 if far > REACH else worths[far] for far in distances]


def _threat(view: State, player: int, reach: Reach, space: int) -> int:
    """Return the worth of the chance that a turn's first die dives, to or from this space."""
    total, dive = 0, _dive_worth(view, player) - RESERVE * _SPARE_DIE
    for costs in reach:
        if costs[space] <= RESERVE:
            total += dive + (RESERVE - costs[space]) * _SPARE_DIE * 2 // 3
    return total // 6


def _rolls_in_words(reach: Reach, space: int, dice: int) -> str:
    """Say how many faces have a route to this space that these dice can pay for."""
    count = sum([costs[space] <= dice for costs in reach])
    return f"{count} in 6 rolls" if count else "No roll"


def _danger_reason(theirs: Reach, space: int) -> str:
    return _rolls_in_words(theirs, space, RESERVE) + " can dive on you there"


class _Plan:
    """The mover's turn, solved backward from its last die for every space of this side."""

    def __init__(self, view: State) -> None:
        self.view = view
        self.here, self.rival = view.at[view.mover], view.at[1 - view.mover]
        # Each is indexed by the dice in reserve, then by space. They hold the worth of ending a
        # route there, of standing there able to fire, and of standing there unable to.
        self.arrivals: list[list[int]] = []
        self.armed: list[list[int]] = []
        self.unarmed: list[list[int]] = []

    def work_out(self) -> Generator[None, None, None]:
        view, rival, me, sides = self.view, self.rival, self.view.mover, self.view.card.sides
        spaces = [space for space, side in enumerate(sides) if side == sides[rival]]
        self.theirs = yield from _walk(view, 1 - me, rival)
        self.rests = rests = [0] * len(sides)  # the worth of ending the turn
        for space in spaces:
            rests[space] = -_threat(view, 1 - me, self.theirs, space)
        self.shots = [0] * len(sides) if view.jammed else _shot_worths(view, me, rival)
        ruse = sum(rests) // len(spaces)  # the dice place the rival: take an average space
        last = view.reserve - (view.phase == DECLARING)  # `declare` looks closer at its own die
        dives = (yield from _walk(view, me, rival)) if last else []
        armed = unarmed = rests
        for dice in range(last + 1):
            if dice:
                ends = sorted([armed[space] for space in spaces])
                usual = ends[len(ends) * _USUAL_RANK // 8]  # of the best end that is no dive
                armed, unarmed = rests[:], rests[:]
                for space in spaces:
                    routes = 0
                    for costs in dives:
                        left = dice - 1 - costs[space]
                        routes += usual if left < 0 else max(usual, self.arrivals[left][rival])
                    unarmed[space] = max(rests[space], self._move_worth(space, dice, routes))
                    armed[space] = max(unarmed[space], self._fire_worth(space, dice))
            arrivals = [ruse + dice * _SPARE_DIE] * len(sides)
            for space in spaces:
                arrivals[space] = armed[space]
            countered, struck = dive_ways()
            after_dive = (countered * rests[rival] + struck * unarmed[rival]) // 6
            arrivals[rival] = _dive_worth(view, me) + after_dive
            self.arrivals.append(arrivals)
            self.armed.append(armed)
            self.unarmed.append(unarmed)
            yield

    def route(self) -> Thought:
        view, best = self.view, None
        for count, (route, cost) in zip(range(1, _MOST_ROUTES), view.routes()):
            rank = (self.arrivals[view.reserve - cost][route[-1]], -cost, route)
            if best is None or rank > best:
                best = rank
            if count % _ROUTES_PER_PAUSE == 0:
                yield
        assert best is not None  # the rules ask for a route only when there is one
        worth, saved, route = best
        end, dice, sides = route[-1], view.reserve + saved, view.card.sides
        if end == self.rival:
            why = f"A dive: {percent(dive_ways()[1], 6)}% to score 2"
        elif sides[end] != sides[self.rival]:
            why = "A ruse: your rival must follow by a roll"
        elif worth == self.rests[end]:
            why = _danger_reason(self.theirs, end)
        elif worth == self._fire_worth(end, dice):
            why = self._shot_reason(end)
        else:
            why = "Your next die may dive from there"
        return (GO,) + route, why

    def declare(self) -> Thought:
        view, here, dice = self.view, self.here, self.view.reserve
        reach, routes = (yield from _walk(view, view.mover, here)), 0
        for costs in reach:
            ends = [self.arrivals[dice - 1 - n][at] for at, n in enumerate(costs) if n < dice]
            routes += max(ends) if ends else self.armed[dice - 1][here]
        move, rest = self._move_worth(here, dice, routes), self.rests[here]
        if not view.must_move and self._fire_worth(here, dice) >= max(move, rest):
            return (FIRE,), self._shot_reason(here)
        if move < rest:
            return (END,), _danger_reason(self.theirs, here)
        return (MOVE,), _rolls_in_words(reach, self.rival, dice - 1) + " can dive on your rival"

    def _move_worth(self, space: int, dice: int, routes: int) -> int:
        """Return the mean worth of rolling a die to move.

        `routes` is the summed worth of the faces 2 to 5. A 1 jams the guns, and a 6 ends the turn.
        """
        return (self.unarmed[dice - 1][space] + routes + self.rests[space]) // 6

    def _fire_worth(self, space: int, dice: int) -> int:
        shot = self.shots[space]
        return shot + self.armed[dice - 1][space] if shot else -_LAST_HIT * 6

    def _shot_reason(self, space: int) -> str:
        far = self.view.card.distances(space, RIVAL_MARK[self.view.mover])[self.rival]
        return f"A shot from {far} away hits {percent(shot_ways(far)[1], 36)}% of the time"
