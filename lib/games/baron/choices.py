"""What to do with a reserve die in the duel, and what a pilot chose."""

# build: joins games.baron.screens

from __future__ import annotations

from engine import events as kinds
from engine.actions import FIRE, MOVE, PLACE
from engine.baron.odds import shot_ways
from engine.cubes import END, GO
from engine.game import find
from games.cards.card_map import CardMap, draw_card
from games.cards.scoreboard import ask, page
from ui.flows import wait_for
from ui.icons import KEY_A, UNROLLED
from ui.keys import DOWN, LEFT, UP, A
from ui.odds import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow


def turn_page(table: Table[State], doing: str) -> None:
    """Start a fresh screen under the mover's name and their dice in reserve."""
    state = table.state
    page(table, table.name(state.mover) + doing, " " + UNROLLED * state.reserve)


def mark_mover(table: Table[State]) -> None:
    """Draw the card, with a bracket on the cube whose turn it is."""
    state = table.state
    draw_card(table.canvas, state).point_at((state.at[state.mover],))


def chance(ways: list[int]) -> str:
    return percent(ways[1], sum(ways))


def declare(table: Table[State]) -> Flow:
    state = table.state
    if state.choices()[0][0] == FIRE:
        distance = state.shot_distance()
        doing, shot = f": {distance} away", "Fire " + chance(shot_ways(distance))
    else:
        doing, shot = ": jammed" if state.jammed else ": no shot", ""
    turn_page(table, doing)
    mark_mover(table)
    table.decide(((yield from ask_use(table, shot)),))


def ask_use(table: Table[State], shot: str) -> Flow[int]:
    """Ask what to do with the next die, and return its verb.

    `shot` labels firing it, if it may be fired.
    """
    answers = [(UP, shot)] * bool(shot) + [(LEFT, "Move"), (DOWN, "End")]
    return {UP: FIRE, LEFT: MOVE, DOWN: END}[(yield from ask(table, *answers))]


def show_pilot(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    """Show where a pilot went, for whoever moves its cube."""
    state, canvas, player, verb = table.state, table.canvas, before.turn, action[0]
    if table.is_human(player) or verb not in (GO, PLACE):
        return
    doing = {GO: f" moves {before.die}", PLACE: " goes here"}[verb]
    page(table, table.name(player) + doing)
    route = (before.at[player],) * (verb == GO) + action[1:]
    CardMap(canvas, state, state.card.sides[route[-1]]).point_at(route)
    note = (
        "It dives!"
        if find(events, kinds.DIVED)
        else "Ruse: card flips" * bool(find(events, kinds.RUSED))
    )
    canvas.footer(note, KEY_A + " OK")
    yield from wait_for(A)
