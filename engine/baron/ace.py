"""The duel's ace: plays out its turn by the odds, and minds where the turn will leave it.

A worth is the hits that it expects to score in the rest of this turn, less those that it expects
to take in this turn and the rival's next.
"""

from __future__ import annotations

from engine.actions import FIRE, MOVE
from engine.baron.odds import REACH, dive_ways, shot_ways
from engine.baron.routes import RIVAL_MARK
from engine.baron.rules import DECLARING, ROUTING, STARTING
from engine.card import LABELS
from engine.cubes import END, GO, GOAL, NOWHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.baron.rules import State
    from engine.dice import Chance
    from engine.game import Action

    Thought = Generator[None, None, tuple[Action, str]]
    Ends = bytes  # the routes of one face, each as its end * 4 + its cost

_HIT = 360
_LAST_HIT = 2 * _HIT  # the one that wins the match
_SPARE_DIE = 130  # the worth of a die whose use is not looked into
_SHOTS = [shot_ways(distance)[1] for distance in range(REACH + 1)]
_WORK = 1400  # a side's path ends, times the trails that a walk follows; the rest are sampled
_MOST_ROUTES = 900  # a crowded card has thousands, but these reach nearly every end
_ROUTES_PER_PAUSE = 60  # under 50 ms on a board


def decide(view: State, chance: Chance) -> Thought:
    """Yields while it thinks; returns an action for player `view.turn`, and why."""
    if view.phase == ROUTING:
        return (yield from _route(view))
    if view.phase == DECLARING:
        return (yield from _declare(view))
    return (yield from _place(view))


def _place(view: State) -> Thought:
    card, me = view.card, view.turn
    mine, theirs = _Flier(view, me), _Flier(view, 1 - me)
    options = []
    for action in view.choices():
        here, rival, dice = action[1], view.at[1 - me], view.reserve
        if view.phase == STARTING:
            rival, dice = card.starts[card.starts.index(here) ^ 1], 3
        worth = mine.threat(mine.reach(here, rival, 2), rival)
        yield
        worth -= theirs.threat(theirs.reach(rival, here, 2), here) * dice // 3
        if view.phase != STARTING and not view.jammed:
            worth -= theirs.shots(here)[rival] * dice
        options.append((worth, action))
        yield
    action = max(options)[1]
    return action, f"Take the {LABELS[card.labels[action[1]]]} with the best odds"


def _route(view: State) -> Thought:
    card, plan = view.card, _Plan(view)
    yield from plan.work_out()
    best = None
    for count, (route, cost) in zip(range(1, _MOST_ROUTES), view.routes()):
        rank = (plan.arrivals[view.reserve - cost][route[-1]], -cost, route)
        if best is None or rank > best:
            best = rank
        if count % _ROUTES_PER_PAUSE == 0:
            yield
    assert best is not None  # the rules ask for a route only when there is one
    _, saved, route = best
    end = route[-1]
    use = plan.uses[view.reserve + saved][end]
    if end == plan.rival:
        why = f"dive, {dive_ways()[1]} in 6 to hit twice"
    elif card.sides[end] != card.sides[plan.rival]:
        why = "a ruse to the other side"
    elif use == END:
        why = "the safest space in reach"
    else:
        why = "then a good shot" if use == FIRE else "then try for a dive"
    return (GO,) + route, f"Go to {LABELS[card.labels[end]]}: {why}"


def _declare(view: State) -> Thought:
    plan = _Plan(view)
    yield from plan.work_out()
    verb = plan.uses[view.reserve][view.at[view.mover]]
    if verb == FIRE:
        return (FIRE,), f"Fire: {(_SHOTS[view.shot_distance()] * 100 + 18) // 36}% to hit"
    if verb == MOVE:
        return (MOVE,), "Move: the best odds for this die"
    return (END,), "End the turn: it is safer here"


class _Flier:
    """What one player's dice can do on this card, at this score."""

    def __init__(self, view: State, player: int) -> None:
        self.card = view.card
        self.mark = RIVAL_MARK[player]
        path_ends = [0, 0]
        for side, links in zip(view.card.sides, view.card.links):
            path_ends[side] += len(links)
        self.width = _WORK // max(path_ends)
        needed = GOAL - view.score[player]
        self.hit = _LAST_HIT if needed == 1 else _HIT
        strike = self.hit if needed == 1 else _HIT + _LAST_HIT if needed == 2 else 2 * _HIT
        counter = _LAST_HIT if view.score[1 - player] == GOAL - 1 else _HIT
        countered, struck = dive_ways()
        self.dive = (struck * strike - countered * counter) // 6

    def shots(self, target: int) -> list[int]:
        """The worth of one shot at the target, from each space."""
        worths = [ways * self.hit // 36 for ways in _SHOTS]
        return [0 if far > REACH else worths[far] for far in self.card.distances(target, self.mark)]

    def reach(self, start: int, rival: int, reserve: int) -> list[Ends]:
        """Where each face from 2 to 5 can lead. One walk serves all four."""
        links, marks, sides, mark = self.card.links, self.card.marks, self.card.sides, self.mark
        trails: list[tuple[tuple[int, ...], int]] = [((start,), 0)]
        reach = []
        for length in range(1, 6):
            longer, ends = [], set()
            for trail, paid in trails[:: 1 + len(trails) // self.width]:
                here = trail[-1]
                for end, crossed in zip(links[here], marks[here]):
                    cost = paid + (crossed == mark)
                    if cost > reserve or end in trail or sides[end] != sides[here] != sides[start]:
                        continue
                    ends.add(end * 4 + cost)
                    if length < 5 and end != rival:
                        longer.append((trail + (end,), cost))
            trails = longer
            reach.append(bytes(ends))
        return reach[1:]

    def threat(self, reach: list[Ends], target: int) -> int:
        """A quick worth of a whole turn: its first die has this reach, and the others fire."""
        shots = self.shots(target)
        total = 2 * _SPARE_DIE  # on a 1; a 6 is worth nothing
        for ends in reach:
            best = 0 if ends else 2 * _SPARE_DIE
            for code in ends:
                end, dice = code >> 2, 2 - (code & 3)
                if end == target:
                    worth = self.dive + dice * _SPARE_DIE * 2 // 3
                else:
                    worth = dice * (shots[end] if shots[end] > _SPARE_DIE else _SPARE_DIE)
                if worth > best:
                    best = worth
            total += best
        return total // 6


class _Plan:
    """The mover's turn, solved backward from its last die for every space of this side."""

    def __init__(self, view: State) -> None:
        self.view = view
        self.rival = view.at[1 - view.mover]
        self.arrivals: list[list[int]] = []  # by dice in reserve: the worth of a route's end
        self.uses: list[bytearray] = []  # and the next die's best verb, at each space

    def work_out(self) -> Generator[None, None, None]:
        view, rival, sides = self.view, self.rival, self.view.card.sides
        mine, theirs = _Flier(view, view.mover), _Flier(view, 1 - view.mover)
        spaces = [space for space, side in enumerate(sides) if side == sides[rival]]
        # One walk for all spaces: that the mover would block some of its routes matters little.
        pursuit = theirs.reach(rival, NOWHERE, 2)
        yield
        rests, reaches = [0] * len(sides), {}
        for space in spaces:
            rests[space] = -theirs.threat(pursuit, space)
            if view.reserve:
                reaches[space] = mine.reach(space, rival, view.reserve - 1)
            yield
        shots = [0] * len(sides) if view.jammed else mine.shots(rival)
        ruse = sum(rests) // len(spaces)  # the dice place the rival: take an average space
        armed = unarmed = rests  # the worth of standing on a space, able to fire or not
        for dice in range(view.reserve + 1):
            uses = bytearray(bytes((END,)) * len(sides))
            if dice:
                fewer_armed, fewer_unarmed = armed, unarmed
                armed, unarmed = rests[:], rests[:]
                for space in spaces:
                    move = self._routes_worth(reaches[space], dice - 1, fewer_armed[space])
                    move = (fewer_unarmed[space] + move + rests[space]) // 6
                    unarmed[space], verb = max((rests[space], END), (move, MOVE))
                    armed[space] = unarmed[space]
                    fire = shots[space] + fewer_armed[space]
                    if shots[space] and fire >= armed[space]:
                        armed[space] = fire
                        verb = verb if view.must_move else FIRE
                    uses[space] = verb
                    if space % 4 == 0:
                        yield
                yield
            away = ruse + dice * _SPARE_DIE
            arrivals = [
                armed[at] if side == sides[rival] else away for at, side in enumerate(sides)
            ]
            countered, struck = dive_ways()
            arrivals[rival] = mine.dive + (countered * rests[rival] + struck * unarmed[rival]) // 6
            self.arrivals.append(arrivals)
            self.uses.append(uses)

    def _routes_worth(self, reach: list[Ends], dice: int, stuck: int) -> int:
        """The sum, over the faces 2 to 5, of the best route that these dice can pay for."""
        arrivals, total = self.arrivals, 0
        for ends in reach:
            worths = [arrivals[dice - (code & 3)][code >> 2] for code in ends if code & 3 <= dice]
            total += max(worths) if worths else stuck
        return total
