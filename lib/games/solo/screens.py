"""Which screen each moment of solo calls for."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import PASS, PLACE, ROLL
from engine.card import BONE, LABELS, MUSTACHE
from engine.cubes import BARON, BEAGLE, END, RUSE
from engine.game import find
from engine.solo import rules
from games.cardmap import draw_card, in_reading_order, pick_route, pick_space
from games.scoreboard import draw_scores, scores
from games.solo.hand import pick_change, pick_reroll, small
from games.table import HURT, UNHURT
from ui import icons
from ui.canvas import BODY, WIDTH
from ui.dice import draw_die, tumble
from ui.keys import DOWN, STEP, A, B
from ui.widgets import Menu, counted, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.solo.rules import State
    from games.table import Table
    from ui.keys import Flow


def decide(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    if state.phase == rules.STARTING:
        canvas.page("Pick a start", small(state.hand))
        spaces = [space for _, space in state.choices()]
        space = yield from pick_space(canvas, state, spaces, "Start on")
        if space is not None:
            table.decide((PLACE, space))
    elif state.phase == rules.KEEPING:
        yield from _keep_or_reroll(table)
    elif state.phase == rules.STEPPING:
        yield from _step(table)
    elif state.phase == rules.WALKING:
        yield from _walk(table)
    else:
        yield from _special_space(table)


def before_roll(table: Table[State]) -> Flow:
    yield from ()


def key_in(table: Table[State]) -> Flow[Action]:
    from ui.real_dice import key_in_faces  # most matches never need it

    due = table.state.dice_due()
    title = "Roll " + counted(due, "die", "dice")
    return (ROLL,) + (yield from key_in_faces(table.canvas, title, "What came up?", due))


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    """Only the end of a round needs telling: the next screen shows all else."""
    state, canvas = table.state, table.canvas
    if state.score[BEAGLE] > before.score[BEAGLE]:
        table.device.play_notes(UNHURT)
    ended = find(events, kinds.ROUND_OVER)
    if not ended:
        return
    rused, hand = ended[1], ended[2:]
    if state.tracked:
        title = "No step for " + small(hand) if hand else "All dice spent"
        canvas.page(title, scores(state))
        draw_card(canvas, state)
    else:
        canvas.page(f"End of round {before.round}")
        draw_scores(canvas, state, 21)
    canvas.footer("A ruse: no point lost" if rused else "Round over: Baron +1", icons.KEY_A)
    if state.score[BARON] > before.score[BARON]:
        table.device.play_notes(HURT)
    yield from wait_for(A)


def _page(table: Table[State]) -> None:
    state = table.state
    table.canvas.page("Dice  " + small(state.hand), scores(state))


def _keep_or_reroll(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    _page(table)
    if state.tracked:
        draw_card(canvas, state)
    else:
        yield from tumble(table.device, (WIDTH - 16 * len(state.hand)) // 2, 24, state.hand)
    canvas.footer(icons.KEY_A + " Keep", icons.UP_DOWN[1] + " Roll all again")
    table.decide((rules.KEEP if (yield from wait_for(A, DOWN)) == A else rules.REROLL,))


def _step(table: Table[State]) -> Flow:
    state, here = table.state, table.state.at[BEAGLE]
    card = state.card
    steps = sorted(state.steps(), key=lambda step: in_reading_order(state, step[1]) * 8 + step[2])

    def describe(index: int) -> str:
        _, space, face = steps[index]
        gain = ("", f" +{icons.BONE}", f" +{icons.MUSTACHE}")[card.mark_between(here, space) or 0]
        ruse = " ruse" * (card.sides[space] != card.sides[here])
        verb = "Step" if len(steps) > 1 else "Forced"
        paid = f" by {face}" * (card.labels[space] != face)
        return f"{verb}: to {LABELS[card.labels[space]]}{paid}{gain}{ruse}"

    _page(table)
    marks = [card.mark_between(here, step[1]) or 0 for step in steps]
    likeliest = marks.index(min(marks, key=lambda mark: (1, 0, 2)[mark]))
    routes = [(here, step[1]) for step in steps]
    chosen = yield from pick_route(table.canvas, state, routes, describe, likeliest)
    if chosen is not None:
        table.decide(steps[chosen])


def _special_space(table: Table[State]) -> Flow:
    """On C or R. The card comes first, since what to do with the dice depends on it."""
    state, canvas = table.state, table.canvas
    changing = state.phase == rules.CHANGING
    _page(table)
    draw_card(canvas, state)
    canvas.footer(
        icons.KEY_A + (" Turn a die" if changing else " Reroll some"), icons.KEY_B + " Pass"
    )
    if (yield from wait_for(A, B)) == B:
        table.decide((PASS,))
    elif action := (yield from (pick_change if changing else pick_reroll)(canvas, state.hand)):
        table.decide(action)


def _walk(table: Table[State]) -> Flow:
    """Table mode: the player walks their own card, and says what happens."""
    state, canvas = table.state, table.canvas
    hand = state.hand
    canvas.page(f"Round {state.round}" + ", ruse" * state.rused, scores(state))
    rows = [
        ("Spend a die " + icons.LEFT_RIGHT, (rules.SPEND,)),
        (f"Cross a {icons.BONE}", (rules.CROSS, BONE)),
        (f"Cross a {icons.MUSTACHE}", (rules.CROSS, MUSTACHE)),
        ("Take an exit", (RUSE,)),
        ("End the round", (END,)),
        ("On C: turn a die", (rules.CHANGE,)),
        ("On R: reroll", (rules.REROLL,)),
    ]
    rows = rows if hand else rows[1:5]
    menu = Menu(canvas, [label for label, _ in rows], 0 if hand else 3, x=36)
    key, chosen = None, 0
    while key != A:
        for index, face in enumerate(hand):
            draw_die(canvas, index % 2 * 16, BODY + index // 2 * 16, face, index == chosen)
        key = yield from menu.keys()
        if key in STEP and hand:
            chosen = (chosen + STEP[key]) % len(hand)
    action: Action | None = rows[menu.cursor][1]
    if action == (rules.SPEND,):
        action = rules.SPEND, hand[chosen]
    elif action == (rules.CHANGE,):
        action = yield from pick_change(canvas, hand)
    elif action == (rules.REROLL,):
        action = yield from pick_reroll(canvas, hand)
    if action:
        table.decide(action)
