"""The duel's decisions on the card, a person's or a pilot's, and what to do with a reserve die."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import FIRE, MOVE, PLACE
from engine.baron.odds import REACH, dive_ways, shot_ways
from engine.baron.routes import RIVAL_MARK
from engine.baron.rules import STARTING
from engine.cubes import END, GO
from engine.game import find
from games.card_cursor import pick_route, pick_space
from games.cardmap import CardMap, draw_card
from games.scoreboard import ask, page
from ui.icons import KEY_A, UNROLLED
from ui.keys import DOWN, LEFT, UP, A
from ui.odds import percent
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow


def turn_page(table: Table[State], doing: str) -> None:
    """A fresh screen under the mover's name and their dice in reserve."""
    state = table.state
    page(table, table.name(state.mover) + doing, " " + UNROLLED * state.reserve)


def chance(ways: list[int]) -> str:
    return percent(ways[1], sum(ways))


def choose_space(table: Table[State]) -> Flow:
    state = table.state
    is_start = state.phase == STARTING
    page(table, table.name(state.turn) + (" starts" if is_start else f" follows: {state.die}"))
    spaces = [space for _, space in state.choices()]
    space = yield from pick_space(table.canvas, state, spaces, "Start on" if is_start else "To")
    if space is not None:
        table.decide((PLACE, space))


def choose_route(table: Table[State]) -> Flow:
    table.canvas.busy()  # finding the routes takes a while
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
    ranks = [shot_from[route[-1]] * 3 + cost for route, cost in options]
    chosen = yield from pick_route(table.canvas, state, routes, describe, ranks)
    if chosen is not None:
        table.decide((GO,) + options[chosen][0])


def declare(table: Table[State]) -> Flow:
    state = table.state
    if state.choices()[0][0] == FIRE:
        distance = state.shot_distance()
        doing, shot = f": {distance} away", "Fire " + chance(shot_ways(distance))
    else:
        doing, shot = ": jammed" if state.jammed else ": no shot", ""
    turn_page(table, doing)
    draw_card(table.canvas, state)
    table.decide(((yield from ask_use(table, shot)),))


def ask_use(table: Table[State], shot: str) -> Flow[int]:
    """The verb for the next die. `shot` is the label for firing it, if it may be fired."""
    answers = [(UP, shot)] * bool(shot) + [(LEFT, "Move"), (DOWN, "End")]
    return {UP: FIRE, LEFT: MOVE, DOWN: END}[(yield from ask(table, *answers))]


def show_pilot(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    """Where a pilot went, for whoever moves its cube."""
    state, canvas, player, verb = table.state, table.canvas, before.turn, action[0]
    if table.is_human(player) or verb not in (GO, PLACE, END):
        return
    doing = {GO: f" moves {before.die}", PLACE: " goes here", END: " is done"}[verb]
    page(table, table.name(player) + doing)
    card_map = CardMap(canvas, state, state.card.sides[state.at[player]])
    card_map.point_at((before.at[player],) + action[1:] if verb == GO else (state.at[player],))
    note = (
        "It dives!"
        if find(events, kinds.DIVED)
        else "Ruse: card flips" * bool(find(events, kinds.RUSED))
    )
    canvas.footer(note, KEY_A + " OK")
    yield from wait_for(A)
