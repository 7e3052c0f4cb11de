"""Which screen each moment of the duel calls for, and those of its dice."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import ROLL
from engine.baron import rules
from engine.baron.odds import COUNTER
from engine.game import find
from games.baron.choices import declare, show_pilot, turn_page
from games.cards.card_map import draw_card
from games.cards.scoreboard import caption, draw_scores, page
from games.table import HURT, UNHURT
from ui.canvas import BODY, WIDTH
from ui.dice import SIZE, draw_die, tumble
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow

_TOP, _BESIDE = 13, 72  # of a die and its outcome; the middle of the room beside a die
# The events that a roll can end in, in large letters and in small.
_OUTCOMES = {
    kinds.JAMMED: ("Jammed", "Stay put. No firing this turn"),
    kinds.OUTFLOWN: ("Turn over", "Outflown: stay put"),
    kinds.BLOCKED: ("No route", "Stay put. The die is spent"),
    kinds.MISSED: ("Miss", ""),
    kinds.EVADED: ("Evaded", ""),
    kinds.COUNTERED: ("Counter!", "The turn is over"),
    kinds.SCORED: ("Hit!", ""),
    kinds.STARTS: ("", "goes first"),
}


def decide(table: Table[State]) -> Flow:
    phase = table.state.phase
    if not table.state.tracked:
        from games.baron import at_table  # a tracked match never needs it

        yield from (at_table.declare if phase == rules.DECLARING else at_table.call_move)(table)
    elif phase == rules.DECLARING:
        yield from declare(table)
    else:
        table.canvas.busy()  # finding the routes takes a while
        from games.baron.routing import choose_route, choose_space  # the first to give way

        yield from (choose_route if phase == rules.ROUTING else choose_space)(table)


def before_roll(table: Table[State]) -> Flow:
    """Wait for a person's key before their turn or defence, so that the device can change hands."""
    state, canvas = table.state, table.canvas
    name = table.name(state.turn)
    if table.setup.real_dice or not table.is_human(state.turn):
        return
    if state.opens_turn():
        turn_page(table, "'s turn")
        if state.tracked:
            draw_card(canvas, state)
        else:
            canvas.banner(name, BODY)
            draw_scores(table, 29, 2)
    elif state.phase == rules.COUNTERING:
        page(table, table.name(state.mover) + " dives")
        canvas.banner(f"Counter: {COUNTER}+", _TOP)
        caption(table, f"{name} needs {COUNTER}+")
    elif state.phase == rules.EVADING:
        page(table, table.name(state.mover) + " fires")
        weighed = state.weigh_shot()
        if weighed[-1] > 6:  # no roll can evade it, so nobody need press
            return
        canvas.banner(f"Evade: {weighed[-1]}+", _TOP, _BESIDE)
        caption(table, _sum(table, weighed))
        yield from tumble(table.canvas, table.speaker, 0, _TOP, weighed[1:2])
    else:
        return
    canvas.footer(f"Hold {KEY_B} Menu", KEY_A + " Roll")
    yield from wait_for(A)


def key_in(table: Table[State]) -> Flow[Action]:
    from games.baron.real_dice import key_in_die  # most matches never need it

    return key_in_die(table)


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    if action[0] != ROLL:
        yield from show_pilot(table, before, action, events)
    elif outcome := find(events, *_OUTCOMES):
        yield from _show_roll(table, events, outcome)
    elif before.phase == rules.CHASING and not before.tracked:
        from games.baron.at_table import follow_ruse

        yield from follow_ruse(table, before, action[1])
    # Any other die is shown by the screen that follows.


def _sum(table: Table[State], weighed: Event) -> str:
    _, shot, distance, strength, target, needed = weighed
    return f"{shot} - {distance} = {strength}. {table.name(target)} needs {needed}+"


def _show_roll(table: Table[State], events: list[Event], outcome: Event) -> Flow:
    canvas, (_, roller, face) = table.canvas, events[0]
    (large, small), x = _OUTCOMES[outcome[0]], 0
    page(table, f"{table.name(roller)} rolls {face}")
    if weighed := find(events, kinds.WEIGHED):
        draw_die(canvas, 0, _TOP, weighed[1])
        small, x = _sum(table, weighed), WIDTH - SIZE
    elif outcome[0] == kinds.MISSED:
        small = f"{face} - {table.state.distance} is under 1: it falls short"
    yield from tumble(table.canvas, table.speaker, x, _TOP, (face,))
    if not large:
        large = table.name(outcome[1])
    canvas.banner(large, _TOP, WIDTH // 2 if weighed else _BESIDE)
    scored = find(events, kinds.SCORED)
    if scored:
        small = f"{small}\n{table.name(scored[1])} scores {scored[2]}".strip()
    caption(table, small)
    canvas.footer("", KEY_A + " OK")
    if find(events, kinds.ATTACKED):
        table.speaker.play(HURT if scored else UNHURT)
    yield from wait_for(A)
