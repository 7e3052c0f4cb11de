"""The duel's decisions: a route or its outcome, and what to do with a reserve die."""

from __future__ import annotations

from engine.actions import CLEAR, FIRE, MOVE
from engine.baron.odds import REACH, dive_ways, shot_ways
from engine.baron.routes import RIVAL_MARK
from engine.baron.rules import DIVE, NO_SHOT
from engine.cubes import END, GO, RUSE
from games.cardmap import draw_card, in_reading_order, pick_route
from games.scoreboard import scores
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import draw_die
from ui.font import width
from ui.icons import BONE, LEFT_RIGHT, MUSTACHE, POINTER, UNROLLED
from ui.keys import STEP, A
from ui.odds import percent
from ui.widgets import Menu, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow
    from ui.widgets import Row

_DISTANCE = "distance"  # in table.memory: that of the last shot


def page(table: Table[State], state: State, doing: str) -> None:
    """A title bar with the mover, their reserve dice, and the score if there is room."""
    title, reserve = table.name(state.mover) + doing, " " + UNROLLED * state.reserve
    note = f"{reserve}  {scores(state)}"
    table.canvas.page(title, note if width(title + note) < WIDTH - 3 else reserve)


def _chance(ways: list[int]) -> str:
    return percent(ways[1], sum(ways))


def choose_route(table: Table[State]) -> Flow:
    table.canvas.busy()  # finding the routes takes a while
    state = table.state
    card, start, rival = state.card, state.at[state.mover], state.at[1 - state.mover]
    options = sorted(state.best_routes(), key=lambda route: in_reading_order(state, route[0][-1]))
    ends = [route[-1] for route, _ in options]
    apart = card.distances(rival)
    shot_from = card.distances(rival, RIVAL_MARK[state.mover])

    def describe(index: int) -> str:
        end, cost = ends[index], options[index][1]
        if end == rival:
            outcome = f"Dive: {_chance(dive_ways())} for 2"
        elif card.sides[end] != card.sides[start]:
            outcome = "Ruse: card flips"
        elif shot_from[end] <= REACH and cost < state.reserve and not state.jammed:
            outcome = f"Then fire: {_chance(shot_ways(shot_from[end]))}"
        else:
            outcome = f"Ends {apart[end]} away"
        return f"{chr(state.die)} {outcome}" + (f" -{UNROLLED * cost}" if cost else "")

    page(table, state, f" moves {state.die}")
    likeliest = min(range(len(ends)), key=lambda at: shot_from[ends[at]] * 3 + options[at][1])
    routes = [(start,) + route for route, _ in options]
    chosen = yield from pick_route(table.canvas, state, routes, describe, likeliest)
    if chosen is not None:
        table.decide((GO,) + options[chosen][0])


def call_move(table: Table[State]) -> Flow:
    """Table mode: how the move ended, and how many of the rival's marks it crossed."""
    state, canvas = table.state, table.canvas
    page(table, state, f" moves {state.die}")
    draw_die(canvas, 6, BODY + 6, state.die)
    rows = ("Flew, or no route", ("Dived", _chance(dive_ways()) + " for 2"), "Ruse, by an exit")
    menu, cost = Menu(canvas, rows, x=28, y=BODY + 2, bottom=FOOT), 0
    while True:
        if state.reserve:
            canvas.footer(f"{LEFT_RIGHT} Crossed {cost} {(MUSTACHE, BONE)[state.mover]}")
        key = yield from menu.keys()
        if key == A:
            table.decide(((CLEAR, DIVE, RUSE)[menu.cursor], cost))
            return
        if key in STEP:
            cost = (cost + STEP[key]) % (state.reserve + 1)


def declare(table: Table[State]) -> Flow:
    state = table.state
    page(table, state, ": next die")
    why_not = "Guns jammed" if state.jammed else "Must move after a dive" * state.must_move
    flow = _declare_on_card if state.tracked else _declare_at_table
    table.decide((yield from flow(table, why_not)))


def _declare_at_table(table: Table[State], why_not: str) -> Flow[Action]:
    canvas, distance = table.canvas, table.memory.get(_DISTANCE, 2)
    actions: list[Action] = [(MOVE,), (END,)]
    rows: list[Row] = ["Move", "End the turn"]
    if not why_not:
        actions.insert(0, (FIRE,))
        rows.insert(0, _shot_row(distance))
    canvas.footer(why_not or LEFT_RIGHT + " Distance to the rival")
    menu = Menu(canvas, rows, y=BODY + 2, bottom=FOOT - LINE)
    while True:
        key = yield from menu.keys()
        if key == A:
            action = actions[menu.cursor]
            return action + (distance,) if action == (FIRE,) else action
        if key in STEP and not why_not:
            table.memory[_DISTANCE] = distance = (distance + STEP[key]) % (REACH + 1)
            rows[0] = _shot_row(distance)
            menu.move(-menu.cursor)
            menu.redraw_row()


def _shot_row(distance: int) -> Row:
    return f"Fire at distance {distance}", _chance(shot_ways(distance))


def _declare_on_card(table: Table[State], why_not: str) -> Flow[Action]:
    """The choices side by side, under the card."""
    state, canvas = table.state, table.canvas
    draw_card(canvas, state)
    distance = NO_SHOT if why_not else state.shot_distance()
    actions: list[Action] = [(MOVE,), (END,)]
    labels, x = ["Move", "End"], 0
    if distance == NO_SHOT:
        x = canvas.text(
            "Jammed" if state.jammed else "Must move" if why_not else "No shot", 0, FOOT
        )
    else:
        actions.insert(0, (FIRE,))
        labels.insert(0, f"Fire at {distance}: {_chance(shot_ways(distance))}")
    lefts = [WIDTH - 22, WIDTH - 53, x][: len(labels)]
    lefts.reverse()
    cursor = 0
    for left, label in zip(lefts, labels):
        canvas.text(label, left + 6, FOOT)
    while True:
        canvas.text(POINTER, lefts[cursor], FOOT)
        key = yield from wait_for(A, *STEP)
        if key == A:
            return actions[cursor]
        canvas.fill(lefts[cursor], FOOT, 4, 8, 0)
        cursor = (cursor + STEP[key]) % len(actions)
