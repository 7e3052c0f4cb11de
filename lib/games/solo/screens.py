"""Which screen each moment of solo calls for, and those of a tracked match."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import PASS, PLACE, ROLL
from engine.card import LABELS
from engine.cubes import BARON, BEAGLE, GO
from engine.game import find
from engine.solo import rules
from games.cards.card_map import draw_card
from games.cards.cursor import pick_route, pick_space, take_only_way
from games.cards.scoreboard import ask, page
from games.recap import keep_for_recap, or_recap
from games.table import ASKED, HURT, UNHURT
from ui.flows import counted, wait_for
from ui.icons import BONE, KEY_A, MUSTACHE
from ui.keys import DOWN, LEFT, RIGHT, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Action, Event
    from engine.setup import Setup
    from engine.solo.rules import State
    from games.table import Table
    from ui.keys import Answer, Flow


def tip_cues(setup: Setup) -> list[Event]:
    """Return the moments of a first match at which tips.py has something to show."""
    first = rules.KEEPING
    if setup["level"] == "hard":  # which has no second roll to ask about
        first = rules.STEPPING if setup["mode"] == "tracked" else rules.WALKING
    return [(ASKED, first), (ASKED, rules.CHANGING), (ASKED, rules.PICKING), (kinds.ROUND_OVER, 0)]


def decide(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    if not state.tracked:
        from games.solo import at_table  # a tracked match never needs it

        yield from at_table.decide(table)
    elif state.phase == rules.STARTING:
        canvas.page("Start on any of", _digits(state.hand))
        spaces = [space for _, space in state.choices()]
        space = yield from pick_space(canvas, state, spaces, "Start on")
        if space is not None:
            table.decide((PLACE, space))
    elif state.phase == rules.STEPPING:
        yield from or_recap(table, lambda: _step(table))
    elif state.phase == rules.KEEPING:
        yield from or_recap(table, lambda: _on_card(table, ask_to_keep(table)))
    else:
        yield from _special_space(table)


def before_roll(table: Table[State]) -> Flow:
    if not table.state.tracked and table.state.round == 1 and not table.latest(ROLL):
        from games.solo.at_table import roll_for_a_start

        yield from roll_for_a_start(table)


def key_in(table: Table[State]) -> Flow[Action]:
    from ui.real_dice import key_in_faces  # most matches never need it

    due = table.state.dice_due()
    title = f"{table.name(BEAGLE)}: roll {counted(due, 'die', 'dice')}"
    return (ROLL,) + (yield from key_in_faces(table.canvas, title, "What came up?", due))


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    return keep_for_recap(table, (before, action, events), _report(table, before, action, events))


def _report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    """Report the end of a round. The next screen shows all else."""
    state, canvas = table.state, table.canvas
    if scored := find(events, kinds.SCORED):
        table.speaker.play(HURT if scored[1] == BARON else UNHURT)
    ended = find(events, kinds.ROUND_OVER)
    if not ended:
        return
    rused, hand = ended[1], ended[2:]
    if state.tracked:
        page(table, "No step for " + _digits(hand) if hand else "All dice spent")
        step = before.at[BEAGLE], action[1] if action[0] == GO else before.at[BEAGLE]
        draw_card(canvas, state, before.used_paths() + [(min(step), max(step))])
        canvas.footer("Ruse: Baron +0" if rused else "Round over: Baron +1", KEY_A + " Next")
    else:
        from games.solo.at_table import draw_round_over

        draw_round_over(table, before.round, rused)
    yield from wait_for(A)


def ask_to_keep(table: Table[State]) -> Flow:
    key = yield from ask(table, (DOWN, "Roll all again"), (RIGHT, "Keep"))
    table.decide((rules.KEEP if key == RIGHT else rules.REROLL,))


def _digits(hand: Sequence[int]) -> str:
    """Return a hand as digits, which at the size of text are easier to read than pips."""
    return " ".join([str(face) for face in hand])


def _page(table: Table[State]) -> None:
    page(table, "Dice  " + _digits(table.state.hand))


def _on_card(table: Table[State], question: Flow[Answer]) -> Flow[Answer]:
    """Ask a question under the dice and the card."""
    _page(table)
    draw_card(table.canvas, table.state, table.state.used_paths())
    return question


def _step(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    card, here, steps, used = state.card, state.at[BEAGLE], state.steps(), state.used_paths()
    marks = [card.mark_between(here, step[1]) or 0 for step in steps]
    routes = [(here, step[1]) for step in steps]

    def describe(index: int) -> str:
        _, space, face = steps[index]
        paid = f" with a {face}" * (card.labels[space] != face)
        gain = ("", "  +" + BONE, "  +" + MUSTACHE)[marks[index]]
        verb = "Ruse to" if card.sides[space] != card.sides[here] else "To"
        return f"{verb} {LABELS[card.labels[space]]}{paid}{gain}"

    _page(table)
    if len(steps) == 1:
        yield from take_only_way(table, steps[0], routes[0], describe(0), used)
    else:
        ranks = [(1, 0, 2)[mark] for mark in marks]
        chosen = yield from pick_route(canvas, state, routes, describe, ranks, used)
        table.decide(steps[chosen or 0])


def _special_space(table: Table[State]) -> Flow:
    """Ask what to do on a C or an R.

    The card comes first, since what to do with the dice depends on it.
    """
    is_change = table.state.phase == rules.CHANGING
    action: Action | None = (PASS,)
    offer = "Turn a die" if is_change else "Reroll some"
    answers = (UP, offer), (LEFT, "Pass")  # not the keys of Keep, which may lead straight here
    if (yield from or_recap(table, lambda: _on_card(table, ask(table, *answers)))) == UP:
        from games.solo.hand import alter_dice

        verb = rules.CHANGE if is_change else rules.REROLL
        action = yield from alter_dice(table.canvas, verb, table.state.hand)
    if action:
        table.decide(action)
