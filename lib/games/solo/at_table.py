"""Solo in table mode: the player walks their own card, and says what each die crossed."""

from __future__ import annotations

from engine.actions import PASS
from engine.card import BONE, MUSTACHE
from engine.cubes import BEAGLE, END, RUSE
from engine.solo.rules import CHANGE, CROSS, KEEPING, REROLL, SPEND
from games.cards.scoreboard import ARROWS, caption, draw_scores, page
from games.recap import or_recap
from games.solo.hand import alter_dice, row_left
from games.solo.screens import ask_to_keep
from ui.canvas import BODY, WIDTH
from ui.dice import PITCH, SIZE, draw_dice, tumble
from ui.flows import wait_for
from ui.font import width
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import DOWN, LEFT, RIGHT, STEP, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.solo.rules import State
    from games.table import Table
    from ui.keys import Flow

_DICE_Y, _BUTTONS_Y, _NEWS_Y = 12, 33, 46
_START_DIE = "start {}"  # in table.notes, so that a visit to the menu is no fresh roll
_CROSSINGS = {UP: BONE, DOWN: MUSTACHE}
# What is not a die: its label, and what A then does.
_BUTTONS = {
    CHANGE: ("On C", "Turn a die"),
    REROLL: ("On R", "Reroll some"),
    RUSE: ("Exit", "I took an exit"),
    END: ("End", "End the round"),
}


def roll_for_a_start(table: Table[State]) -> Flow:
    """Roll the dice that choose a start.

    No rule of table mode turns on them, so they are no part of the match's record.
    """
    canvas, count = table.canvas, table.state.hand_size
    canvas.page(table.name(BEAGLE) + " starts")
    if table.setup.real_dice:
        canvas.banner(f"Roll {count} dice", BODY + 2)
    else:
        faces = [
            table.notes.setdefault(_START_DIE.format(index), face)
            for index, face in enumerate(table.dice.roll(count))
        ]
        yield from tumble(table.canvas, table.speaker, row_left(count), BODY + 2, sorted(faces))
    caption(table, "Start on any of these numbers, front or back")
    canvas.footer(f"Hold {KEY_B} Menu", KEY_A + " Next")
    yield from wait_for(A)


def decide(table: Table[State]) -> Flow:
    if table.state.phase == KEEPING:
        yield from or_recap(table, lambda: _keep(table))
    elif verb := (yield from or_recap(table, lambda: _walk(table))):
        yield from _press(table, verb)


def _keep(table: Table[State]) -> Flow:
    hand = table.state.hand
    _page(table)
    yield from tumble(table.canvas, table.speaker, row_left(len(hand)), _DICE_Y + 4, hand)
    caption(table, "Keep these dice?")
    yield from ask_to_keep(table)


def _walk(table: Table[State]) -> Flow[int | None]:
    """Ask for the next step, with one cursor that runs along the dice and then the buttons.

    Spend a die, or else return the verb of a button.
    """
    state, canvas = table.state, table.canvas
    hand, verbs = state.hand, _verbs(state)
    _page(table)
    left = row_left(len(hand))
    draw_dice(canvas, left, _DICE_Y, hand)
    underlines = [(left + at * PITCH, _DICE_Y + SIZE + 1, SIZE, 2) for at in range(len(hand))]
    for at, verb in enumerate(verbs):
        label, middle = _BUTTONS[verb][0], (2 * at + 1) * WIDTH // (2 * len(verbs))
        canvas.centre(label, _BUTTONS_Y, middle)
        underlines.append((middle - width(label) // 2, _BUTTONS_Y + 8, width(label), 2))
    canvas.centre(_news(table), _NEWS_Y)
    cursor = None  # so that the key that led here, doubled, finds nothing to spend
    while True:
        if cursor is None:
            canvas.footer(LEFT_RIGHT + (" Pick a die or a word" if hand else " Pick"))
        elif cursor < len(hand):
            canvas.footer(f"{ARROWS[UP]} Bone  {ARROWS[DOWN]} Mustache", KEY_A + " Plain")
        else:
            canvas.footer("", f"{KEY_A} {_BUTTONS[verbs[cursor - len(hand)]][1]}")
        if cursor is not None:
            canvas.fill(*underlines[cursor])
        key = yield
        if key in (LEFT, RIGHT):
            if cursor is None:
                cursor = -(key == RIGHT)
            canvas.fill(*underlines[cursor] + (0,))
            cursor = (cursor + STEP[key]) % len(underlines)
        elif cursor is not None and cursor < len(hand) and key in (A, UP, DOWN):
            table.keys.let_go()
            _spend(table, hand[cursor], _CROSSINGS.get(key))
            return None
        elif cursor is not None and key == A:
            return verbs[cursor - len(hand)]


def draw_round_over(table: Table[State], number: int, rused: int) -> None:
    table.canvas.page(f"End of round {number}", "A ruse" * rused)
    table.canvas.banner("Baron +0" if rused else "Baron +1", BODY)
    draw_scores(table, 29, 2)
    table.canvas.footer("", KEY_A + " Next")


def _page(table: Table[State]) -> None:
    page(table, f"{table.name(BEAGLE)}, round {table.state.round}")


def _verbs(state: State) -> list[int]:
    """List the buttons that can be of use. C, R and an exit all come after a step."""
    has_stepped = len(state.hand) < state.hand_size
    on_space = [CHANGE, REROLL] * (has_stepped and bool(state.hand))
    return on_space + [RUSE] * (has_stepped and not state.rused) + [END]


def _news(table: Table[State]) -> str:
    """Say what the last press did, or else what to do."""
    verb, spent = table.latest()[:1], table.latest(SPEND)
    if verb == (CROSS,) and spent:
        return f"A {spent[1]} over a " + ("bone" if table.latest()[1] == BONE else "mustache")
    if verb == (SPEND,):
        return f"A {spent[1]} over a plain path"
    return "A ruse: Baron gets no point" if verb == (RUSE,) else "Step where a die fits"


def _spend(table: Table[State], face: int, mark: int | None) -> None:
    table.decide((SPEND, face))
    if mark:
        table.decide((CROSS, mark))
    _end_if_done(table)


def _press(table: Table[State], verb: int) -> Flow:
    action: Action | None = (verb,)
    if verb in (CHANGE, REROLL):
        action = yield from alter_dice(table.canvas, verb, table.state.hand)
    if action and action != (PASS,):
        table.decide(action)
        _end_if_done(table)


def _end_if_done(table: Table[State]) -> None:
    if table.state.is_spent():
        table.decide((END,))
