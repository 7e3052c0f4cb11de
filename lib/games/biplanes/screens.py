"""Which screen each moment of Biplanes calls for, and the dice of a shot."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import PLACE, ROLL
from engine.biplanes import rules
from engine.biplanes.odds import COLOURS
from engine.game import find
from games.biplanes.pictures import barrels, lettered
from games.recap import keep_for_recap, or_recap
from games.side_view import PLANE, shoot
from games.table import ASKED, HURT, UNHURT
from ui.canvas import BODY, LINE, WIDTH
from ui.dice import SIZE, draw_die
from ui.flows import wait_for
from ui.font import fit
from ui.icons import KEY_A
from ui.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action, Event
    from engine.setup import Setup
    from games.table import Table
    from ui.keys import Flow

_HALF = WIDTH // 2
_BANNER_Y, _LINE_Y = 29, 47


def tip_cues(setup: Setup) -> list[Event]:
    """Return the moments of a first match at which tips.py has something to show."""
    first = ASKED, rules.MOVING if setup["mode"] == "tracked" else rules.CALLING
    return [first, (kinds.DODGED,), (kinds.LOST_BARREL,), (kinds.COLLIDED,)]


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
    return keep_for_recap(table, (before, action, events), _report(table, before, action, events))


def _report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    if action[0] in before.REVEALS and before.phase == rules.DEFENDING:
        if (yield from or_recap(table, lambda: _show_shot(table, before, events))) is None:
            return
    elif action[0] == PLACE or (action[0] in before.MOVES and before.makes_calls):
        from games.biplanes import tracked

        if not (yield from tracked.report(table, before, action, events)):
            return
    if find(events, kinds.COLLIDED, kinds.CRASHED):
        from games.biplanes.losses import report_losses

        yield from report_losses(table, events)


def _show_shot(table: Table[State], before: State, events: list[Event]) -> Flow[int]:
    """Show the attacker's die at the left, the defender's at the right, and what comes of them."""
    canvas, target, name = table.canvas, before.target, table.name(before.target)
    _, _, colour, face = find(events, kinds.SHOWED)
    is_hit = not find(events, kinds.DODGED)
    canvas.page(fit(f"{table.name(before.turn)} fires at {name}", WIDTH - 4))
    _draw_roll(table, 0, before.turn, before.colour, face and _attack_face(table))
    yield from shoot(canvas, 3, WIDTH - PLANE - 3, _BANNER_Y + 3, is_hit)
    _draw_roll(table, _HALF, target, colour, face)
    canvas.banner("Hit!" if is_hit else "Dodged!", _BANNER_Y)
    left = "has " + barrels(table.state, target) if table.state.hp[target] else "is going down"
    canvas.centre(f"{lettered(table, target)} {left}", _LINE_Y)
    table.speaker.play(HURT if is_hit else UNHURT)
    canvas.footer("", KEY_A + " Next")
    return (yield from wait_for(A))


def _attack_face(table: Table[State]) -> int:
    """Return the last shot's first die, or 0 if the history has lost it."""
    skip = 0
    while table.latest(skip=skip)[:1] not in ((ROLL,), ()):  # a recap comes some actions later
        skip += 1
    return (table.latest(ROLL, skip=skip + 1) or (ROLL, 0))[1]


def _draw_roll(table: Table[State], x: int, roller: int, colour: int, face: int) -> None:
    draw_die(table.canvas, x, BODY, face)
    table.canvas.text(fit(table.name(roller), _HALF - SIZE - 3), x + SIZE + 2, BODY - 1)
    table.canvas.text(COLOURS[colour], x + SIZE + 2, BODY + LINE - 2)
