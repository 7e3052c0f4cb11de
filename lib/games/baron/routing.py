"""Asking a person where their cube goes, in a tracked duel."""

from __future__ import annotations

from engine.actions import MOVE, PLACE
from engine.baron.odds import REACH, dive_ways, shot_ways
from engine.baron.routes import RIVAL_MARK
from engine.baron.rules import STARTING
from engine.cubes import GO
from games.baron.choices import chance, turn_page
from games.cards.cursor import pick_route, pick_space, take_only_way
from games.cards.scoreboard import page
from ui.icons import UNROLLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from games.table import Table
    from ui.keys import Flow


def choose_space(table: Table[State]) -> Flow:
    state = table.state
    is_start = state.phase == STARTING
    page(table, table.name(state.turn) + (" starts" if is_start else f" follows: {state.die}"))
    spaces = [space for _, space in state.choices()]
    if len(spaces) == 1:
        caption = "to the nearest " + state.card.letter(spaces[0])
        yield from take_only_way(table, (PLACE, spaces[0]), spaces, caption)
        return
    space = yield from pick_space(table.canvas, state, spaces, "Start on" if is_start else "To")
    if space is not None:
        table.decide((PLACE, space))


def choose_route(table: Table[State]) -> Flow:
    state = table.state
    card, start, rival = state.card, state.at[state.mover], state.at[1 - state.mover]
    options, shot_from = state.best_routes(), card.distances(rival, RIVAL_MARK[state.mover])

    def describe(index: int) -> str:
        route, cost = options[index]
        end = route[-1]
        if end == rival:
            outcome = f"Dive: {chance(dive_ways())} for 2"
        elif card.sides[end] != card.sides[start]:
            outcome = "Ruse: card flips"
        elif shot_from[end] <= REACH and cost < state.reserve and not state.jammed:
            outcome = "Then fire: " + chance(shot_ways(shot_from[end]))
        else:
            outcome = "No shot after"
        return outcome + f"  -{UNROLLED * cost}" * bool(cost)

    turn_page(table, f" moves {state.die}")
    routes = [(start,) + route for route, _ in options]
    if len(routes) == 1 and not _needs_a_stop(table):
        yield from take_only_way(table, (GO,) + options[0][0], routes[0], describe(0))
        return
    ranks = [shot_from[route[-1]] * 3 + cost for route, cost in options]
    chosen = yield from pick_route(table.canvas, state, routes, describe, ranks)
    if chosen is not None:
        table.decide((GO,) + options[chosen][0])


def _needs_a_stop(table: Table[State]) -> bool:
    """Return whether, with no pause to catch it, a doubled Move would spend the next die too."""
    has_just_chosen = table.latest(skip=1) == (MOVE,)
    return has_just_chosen and table.state.reserve > 0 and not table.canvas.animates
