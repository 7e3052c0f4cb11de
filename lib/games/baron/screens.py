"""Which screen each moment of the duel calls for, and those of its dice."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import ROLL
from engine.baron import rules
from engine.baron.odds import COUNTER
from engine.game import find
from games.baron.choices import declare, mark_mover, show_pilot, turn_page
from games.cards.scoreboard import ICONS, caption, draw_scores, page
from games.recap import keep_for_recap, or_recap
from games.side_view import PLANE, shoot
from games.table import ASKED, HURT, UNHURT
from ui.canvas import BODY, WIDTH
from ui.dice import PITCH, SIZE, draw_die, tumble
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action, Event
    from engine.setup import Setup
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
    kinds.COUNTERED: ("Counter!", ""),
    kinds.SCORED: ("Hit!", ""),
    kinds.STARTS: ("", "goes first"),
}


def tip_cues(setup: Setup) -> list[Event]:
    """Return the moments of a first match at which tips.py has something to show."""
    first = ASKED, rules.ROUTING if setup["mode"] == "tracked" else rules.CALLING
    return [first, (ASKED, rules.DECLARING), (kinds.MISSED,), (kinds.RUSED,)]


def decide(table: Table[State]) -> Flow:
    if table.state.tracked:
        return or_recap(table, lambda: _decide_on_card(table))
    from games.baron import at_table  # a tracked match never needs it

    return at_table.decide(table)


def _decide_on_card(table: Table[State]) -> Flow:
    phase = table.state.phase
    if phase == rules.DECLARING:
        return declare(table)
    table.canvas.busy()  # finding the routes takes a while
    from games.baron.routing import choose_route, choose_space  # the first to give way

    return (choose_route if phase == rules.ROUTING else choose_space)(table)


def before_roll(table: Table[State]) -> Flow:
    """Wait for a person's key before their turn, so that the device can change hands."""
    state = table.state
    if state.opens_turn() and table.is_human(state.turn) and not table.setup.real_dice:
        yield from or_recap(table, lambda: _open_turn(table))


def _open_turn(table: Table[State]) -> Flow:
    canvas, mover = table.canvas, table.state.mover
    turn_page(table, "'s turn")
    if table.state.tracked:
        mark_mover(table)
    else:
        canvas.banner(f"{ICONS[mover]} {table.name(mover)}", BODY)
        draw_scores(table, 29, 2)
    canvas.footer(f"Hold {KEY_B} Menu", KEY_A + " Roll")
    yield from wait_for(A)


def key_in(table: Table[State]) -> Flow[Action]:
    from games.baron.real_dice import key_in_die  # most matches never need it

    return key_in_die(table)


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    news = before, action, events
    return keep_for_recap(table, news, or_recap(table, lambda: _report(table, *news)))


def _report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    if action[0] != ROLL:
        yield from show_pilot(table, before, action, events)
    elif outcome := find(events, *_OUTCOMES):
        yield from _show_roll(table, before, events, outcome)
    elif before.phase == rules.CHASING and not before.tracked:
        from games.baron.at_table import follow_ruse

        yield from follow_ruse(table, before, action[1])
    # Any other die is shown by the screen that follows.


def _sum(table: Table[State], weighed: Event) -> str:
    _, shot, distance, strength, target, needed = weighed
    return f"{shot} - {distance} = {strength}. {table.name(target)} needs {needed}+\nto evade."


def _show_roll(table: Table[State], before: State, events: list[Event], outcome: Event) -> Flow:
    canvas, (_, roller, face) = table.canvas, events[0]
    large, small = _OUTCOMES[outcome[0]]
    weighed = find(events, kinds.WEIGHED)
    if weighed or outcome[0] == kinds.MISSED:
        page(table, table.name(before.mover) + " fires")
        draw_die(canvas, 0, _TOP, weighed[1] if weighed else face)
        yield from shoot(canvas, PITCH, WIDTH - PITCH - PLANE, _TOP + 2, outcome[0] == kinds.SCORED)
        canvas.banner(large, _TOP)
        if weighed:
            draw_die(canvas, WIDTH - SIZE, _TOP, face)
            small = _sum(table, weighed)
        else:
            small = f"It falls short.\nFrom here it takes a {before.distance + 1}+"
    else:
        page(table, f"{table.name(roller)} rolls {face}")
        yield from tumble(canvas, table.speaker, 0, _TOP, (face,))
        canvas.banner(large or table.name(outcome[1]), _TOP, _BESIDE)
        if before.phase == rules.COUNTERING:
            small = f"{COUNTER}+ counters {table.name(before.mover)}'s dive"
    scored = find(events, kinds.SCORED)
    if scored:
        small += " " if weighed else "\n"  # a shot's picture leaves room for two lines
        small = f"{small}{table.name(scored[1])} scores {scored[2]}".strip()
    caption(table, small)
    canvas.footer("", KEY_A + " OK")
    if find(events, kinds.ATTACKED):
        table.speaker.play(HURT if scored else UNHURT)
    yield from wait_for(A)
