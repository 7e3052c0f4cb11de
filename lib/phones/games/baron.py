"""The duel on the page: routes on the card, the reserve, and the odds of shots and dives."""

from __future__ import annotations

from engine.actions import CLEAR, FIRE, MOVE
from engine.baron.rules import (
    CALLING,
    CHASING,
    DECLARING,
    DIVE,
    EVADING,
    ROUTING,
    SHOOTING,
    STARTING,
)
from engine.cubes import END, GO, RUSE
from engine.events import ATTACKED, ROLLED
from phones.asks import Ask
from phones.games.cards import OnCard
from phones.games.presenter import find, odds_of
from ui.flows import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action, Event
    from phones.asks import Earlier, Json
    from phones.server import Steps

_ENDINGS = {CLEAR: "Done", DIVE: "Dived", RUSE: "Ruse"}
_USES = {MOVE: "Move", END: "End the turn"}
_RIVALS_MARKS = ("mustache", "bone")  # by the mover


def _shot_odds(distance: int) -> Json:
    from engine.baron.odds import shot_ways

    return odds_of(f"A shot at distance {distance}", shot_ways(distance))


def _dive_odds() -> Json:
    from engine.baron.odds import dive_ways

    return odds_of("A dive", dive_ways())


class Duel(OnCard):
    state: State

    def headline(self) -> str:
        return self.table.name(self.state.mover) + "'s turn"

    def awaited(self) -> str:
        if self.state.phase == DECLARING and not self._shots():
            return self.table.name(self.state.turn) + " to move or end the turn"
        return super().awaited()

    def view(self) -> Json:
        return {"mover": self.state.mover, "reserve": self.state.reserve}

    def odds(self) -> Steps[list[Json]]:
        yield False
        if self.state.phase in (SHOOTING, EVADING):
            return [_shot_odds(self.state.distance)]
        return [_shot_odds(distance) for _, distance in self._shots()]

    def advice(self, before: State, events: list[Event]) -> list[Json]:
        rolled = find(events, ROLLED)
        if before.tracked or before.phase != CHASING or not rolled:
            return []
        follower, leader = self.table.name(before.turn), self.table.name(before.mover)
        return [{"text": f"Flip the card. {follower} takes the {rolled[2]} nearest to {leader}"}]

    def step(self, before: State, action: Action, events: list[Event], after: State) -> Json:
        step, mover = super().step(before, action, events, after), before.mover
        if find(events, ATTACKED):
            damage = after.score[mover] - before.score[mover]
            step["shot"] = {"piece": mover, "target": 1 - mover, "damage": damage}
        step["opens"] = before.opens_turn() or None
        return step

    def _shots(self) -> list[tuple[Action, int]]:
        """List the shots on offer, each with its distance."""
        state = self.state
        offered = state.choices() if state.phase == DECLARING else []
        shots = [action for action in offered if action[0] == FIRE]
        return [(shot, shot[1] if shot[1:] else state.shot_distance()) for shot in shots]

    def ask(self, earlier: Earlier) -> Steps[Ask]:
        state = self.state
        if state.phase == ROUTING:
            return (yield from self._ask_route())
        if state.phase == CALLING:
            return self._ask_ending()
        if state.phase == DECLARING:
            return self._ask_use()
        if state.phase == STARTING:
            return self.ask_space("Pick a start space", "Start on")
        return self.ask_space(f"Follow the ruse: take a nearest {state.die}", "Go to")

    def _ask_route(self) -> Steps[Ask]:
        state, mover = self.state, self.state.mover
        ask, here = Ask(f"Fly {state.die} spaces", piece=mover), state.at[mover]
        for route, cost in state.best_routes():
            yield True
            end = route[-1]
            is_ruse = state.card.sides[end] != state.card.sides[here]
            is_dive = end == state.at[1 - mover]
            ask.offer(
                "To " + self.name_space(end),
                [(GO,) + route],
                space=end,
                spaces=(here,) + route,
                detail="A ruse" if is_ruse else "A dive" if is_dive else None,
                warning="costs " + counted(cost, "die", "dice") if cost else None,
                odds=_dive_odds() if is_dive else None,
            )
        return ask

    def _ask_ending(self) -> Ask:
        state, mark = self.state, _RIVALS_MARKS[self.state.mover]
        ask = Ask(f"Fly {state.die} spaces on your card. How did it end?", piece=state.mover)
        for action in sorted(state.choices(), key=lambda each: (each[1], each[0] != CLEAR)):
            ending, cost = action
            ask.offer(
                _ENDINGS[ending],
                [action],
                group="Crossed " + counted(cost, mark) if cost else f"Crossed no {mark}",
                usual=action == (CLEAR, 0) or None,
                odds=_dive_odds() if ending == DIVE else None,
            )
        return ask

    def _ask_use(self) -> Ask:
        state, rival = self.state, 1 - self.state.mover
        why_not = "No shot right after a dive." if state.must_move else None
        ask = Ask(
            f"{counted(state.reserve, 'die', 'dice')} left. What next?",
            piece=state.mover,
            detail="The guns are jammed." if state.jammed else why_not,
        )
        for shot, distance in self._shots():
            group, odds = "Fire at " + self.table.name(rival), _shot_odds(distance)
            ask.offer(f"Distance {distance}", [shot], group=group, target=rival, odds=odds)
        for verb in (MOVE, END):
            ask.offer(_USES[verb], [(verb,)])
        return ask
