"""Which screen each moment of Biplanes calls for, and the dice of a shot."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import PLACE, ROLL
from engine.biplanes import rules
from engine.biplanes.odds import COLOURS
from engine.game import find
from games.biplanes.pictures import barrels
from games.table import HURT, UNHURT
from ui.canvas import BODY, LINE, WIDTH
from ui.dice import SIZE, draw_die, tumble
from ui.flows import wait_for
from ui.font import fit
from ui.icons import KEY_A
from ui.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow

_HALF = WIDTH // 2
_BANNER_Y, _LINE_Y = 29, 46


def decide(table: Table[State]) -> Flow:
    if table.state.makes_calls or table.state.phase <= rules.MOVING:
        from games.biplanes import tracked

        return tracked.decide(table)
    from games.biplanes.at_table import take_turn

    return take_turn(table)


def before_roll(table: Table[State]) -> Flow:
    yield from ()


def key_in(table: Table[State]) -> Flow[Action]:
    from games.biplanes.real_dice import ask_colour

    return ask_colour(table)


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    if action[0] in before.REVEALS:
        yield from _report_roll(table, before, action, events)
    elif action[0] == PLACE or (action[0] in before.MOVES and before.makes_calls):
        from games.biplanes import tracked

        if not (yield from tracked.report(table, before, action, events)):
            return
    if find(events, kinds.COLLIDED, kinds.CRASHED):
        from games.biplanes.losses import report_losses

        yield from report_losses(table, events)


def _report_roll(table: Table[State], before: State, roll: Action, events: list[Event]) -> Flow:
    """Show the attacker's die at the left, the defender's at the right, and what comes of them."""
    canvas, target, is_keyed = table.canvas, before.target, roll[0] == rules.COLOUR
    is_defence, name = before.phase == rules.DEFENDING, table.name(target)
    if is_keyed and not is_defence:
        return  # they have just read that die themselves
    canvas.page(fit(f"{table.name(before.turn)} fires at {name}", WIDTH - 4))
    if is_defence:
        attack = () if is_keyed else table.latest(ROLL, skip=1)
        draw_die(canvas, 0, BODY, attack[1] if attack else 0)
        _caption(table, 0, before.turn, before.colour)
    _, roller, colour, face = find(events, kinds.SHOWED)
    x = _HALF * is_defence
    if is_keyed:
        draw_die(canvas, x, BODY, 0)
    else:
        yield from tumble(table.canvas, table.speaker, x, BODY, (face,))
    _caption(table, x, roller, colour)
    if is_defence:
        hit = not find(events, kinds.DODGED)
        canvas.banner("Hit!" if hit else "Dodged!", _BANNER_Y)
        left = "has " + barrels(table.state, target) if table.state.hp[target] else "is going down"
        canvas.centre(f"{name} {left}", _LINE_Y)
        table.speaker.play(HURT if hit else UNHURT)
    elif table.is_human(target):
        canvas.banner(COLOURS[colour].upper(), _BANNER_Y)
        canvas.centre(f"{name} needs {COLOURS[colour]} too", _LINE_Y)
    else:
        return  # a pilot rolls unasked
    canvas.footer("", KEY_A + (" Next" if is_defence else " Roll to dodge"))
    yield from wait_for(A)


def _caption(table: Table[State], x: int, roller: int, colour: int) -> None:
    table.canvas.text(fit(table.name(roller), _HALF - SIZE - 3), x + SIZE + 2, BODY - 1)
    table.canvas.text(COLOURS[colour], x + SIZE + 2, BODY + LINE - 2)
