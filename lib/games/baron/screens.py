"""Which screen each moment of the duel calls for, and those of its dice."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import PLACE, ROLL
from engine.baron import rules
from engine.baron.odds import COUNTER
from engine.cubes import END, GO
from engine.game import find
from engine.wording import sentences
from games.baron.choices import call_move, choose_route, declare, page
from games.cardmap import CardMap, draw_card, pick_space
from games.scoreboard import draw_scores, scores
from games.table import HURT, UNHURT
from ui.canvas import BODY, FOOT
from ui.dice import draw_die, tumble
from ui.icons import BONE, KEY_A, MUSTACHE
from ui.keys import A
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow

_PURPOSES = {
    rules.TOSSING: "Odd: the Beagle starts",
    rules.MOVING: "Roll to move",
    rules.COUNTERING: f"{COUNTER} or 6 counters the dive",
    rules.CHASING: "Roll to follow the ruse",
    rules.SHOOTING: "Roll to hit",
    rules.EVADING: "Roll to evade",
}


def decide(table: Table[State]) -> Flow:
    state = table.state
    if state.phase == rules.ROUTING:
        yield from choose_route(table)
    elif state.phase == rules.CALLING:
        yield from call_move(table)
    elif state.phase == rules.DECLARING:
        yield from declare(table)
    else:
        spaces = [space for _, space in state.choices()]
        starting = state.phase == rules.STARTING
        title = table.name(state.turn) + (" starts" if starting else " follows")
        table.canvas.page(title, scores(state))
        space = yield from pick_space(table.canvas, state, spaces, "Start on" if starting else "To")
        if space is not None:
            table.decide((PLACE, space))


def before_roll(table: Table[State]) -> Flow:
    """A turn starts with a press, so that the device can change hands."""
    state, canvas = table.state, table.canvas
    opens_turn = state.phase == rules.MOVING and state.reserve == 2
    if opens_turn and table.is_human(state.mover) and not table.setup.real_dice:
        page(table, state, "'s turn " + (BONE, MUSTACHE)[state.mover])
        if state.tracked:
            draw_card(canvas, state)
        else:
            draw_scores(canvas, state, 21)
        canvas.footer("Hold B: menu", KEY_A + " Roll")
        yield from wait_for(A)


def key_in(table: Table[State]) -> Flow[Action]:
    from ui.real_dice import key_in_faces  # most matches never need it

    state = table.state
    title = f"{table.name(state.turn)}: roll a die"
    return (ROLL,) + (yield from key_in_faces(table.canvas, title, _PURPOSES[state.phase], 1))


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    verb = action[0]
    if verb == ROLL:
        yield from _report_roll(table, before, action[1], events)
    elif verb in (GO, PLACE, END) and not table.is_human(before.turn):
        yield from _show_pilot(table, before, action, events)


def _show_pilot(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    """Where a pilot went, for whoever moves its cube."""
    state, canvas, player = table.state, table.canvas, before.turn
    doing = {GO: f" moves {before.die}", PLACE: " goes here", END: " is done"}[action[0]]
    canvas.page(table.name(player) + doing, scores(state))
    card_map = CardMap(canvas, state, state.card.sides[state.at[player]])
    card_map.point_at((before.at[player],) + action[1:] if action[0] == GO else (state.at[player],))
    notable = sentences(before, events, kinds.DIVED, kinds.RUSED)
    canvas.footer(notable[0] if notable else "", KEY_A)
    yield from wait_for(A)


def _report_roll(table: Table[State], before: State, face: int, events: list[Event]) -> Flow:
    state, canvas, phase = table.state, table.canvas, before.phase
    # These dice are shown by the screen that follows.
    if state.phase in (rules.ROUTING, rules.CALLING, rules.EVADING):
        return
    roller, mover = before.players[before.turn], before.players[before.mover]
    doing = " dives" if phase == rules.COUNTERING else " fires"
    title = table.name(before.mover) + doing
    if phase == rules.TOSSING:
        title = "Who starts?"
    elif phase < rules.SHOOTING and phase != rules.COUNTERING:
        title = table.name(before.turn) + " rolls"
    canvas.page(title, scores(before))
    y, note = BODY + 1, _PURPOSES[phase]
    if weighed := find(events, kinds.WEIGHED):
        _, shot, distance, strength, needed = weighed
        draw_die(canvas, 0, y, shot)
        canvas.text(f"Less distance {distance} is {strength}", 19, y + 4)
        y, note = y + 16, f"{roller} needs {needed}"
    elif phase == rules.TOSSING:
        note = "Odd" if face % 2 else "Even"
    elif phase == rules.SHOOTING:
        note = f"Less distance {before.distance}: no hit"
    canvas.text(note, 19, y + 4)
    yield from tumble(table.device, 0, y, (face,))
    lines = sentences(before, [event for event in events[1:] if event is not weighed])[:2]
    if phase == rules.CHASING:
        lines = [f"Flip the card. The {roller} goes to the {face} nearest the {mover}."]
    canvas.prose("\n".join(lines), 0, y + 18)
    canvas.right(KEY_A, FOOT)
    if state.score != before.score:
        canvas.show_part()
        canvas.title(title, scores(state))
    if phase >= rules.COUNTERING:
        table.device.play_notes(HURT if state.score != before.score else UNHURT)
    yield from wait_for(A)
