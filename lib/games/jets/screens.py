"""Which screen each moment of Jets calls for."""

from __future__ import annotations

from engine.actions import COLLIDE, MOVE, PLACE, ROLL
from engine.jets import phases
from games.jets.pictures import STARTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_TIED = "tie"  # in table.notes: the roll for initiative is to be made again


def decide(table: Table[State]) -> Flow:
    state = table.state
    if state.phase == phases.DEPLOYING:
        from games.planes.placing import deploy

        yield from deploy(table, 45)
    elif state.phase == phases.DIALLING:
        from games.jets.dials.grid import set_dials

        yield from set_dials(table)
    elif state.phase == phases.ACTIVATING:
        from games.jets.turns import activate

        yield from activate(table)
    elif state.makes_calls:
        from games.jets.shooting.aiming import aim

        yield from aim(table)
    else:
        from games.jets.at_table import call_move

        yield from call_move(table)


def before_roll(table: Table[State]) -> Flow:
    """Show the hand-over after the dials.

    A tie does not repeat it, and real dice have their own.
    """
    if table.state.phase != phases.INITIATIVE or table.setup.real_dice:
        return
    if table.notes.pop(_TIED, 0) and table.latest()[:1] == (ROLL,):
        return
    is_printed = table.setup["dials"] == "physical"
    if is_printed or table.humans() > 1:
        from games.jets.dials.secrecy import before_initiative

        yield from before_initiative(table, is_printed)


def key_in(table: Table[State]) -> Flow[Action]:
    from games.jets import real_dice

    return real_dice.key_in(table)


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    verb, numbers = action[0], action[1:]
    if verb == ROLL and table.state.round == before.round and table.state.dice_due():
        table.notes[_TIED] = before.phase == phases.INITIATIVE  # only the last roll is shown
    elif verb in (ROLL, phases.FIRST) and before.phase == phases.INITIATIVE:
        table.last_moves, table.last_shot = [], None
        table.notes[STARTER] = table.state.turn  # the next screen says who goes first
    elif verb == ROLL:
        from games.jets.attack import report_dice

        yield from report_dice(table, before, numbers, events)
    elif verb == phases.HITS:
        from games.jets.real_dice import report_hits

        yield from report_hits(table, before, events)
    elif verb == MOVE and before.makes_calls:
        from games.jets.tracked import report_move

        yield from report_move(table, before, events)
    elif verb == PLACE and not table.is_human(before.turn):
        from games.planes.placing import show_placed

        yield from show_placed(table, numbers[0])
    elif verb in (COLLIDE, phases.OFF):
        from games.jets.crashes import report_crash

        yield from report_crash(table, before, before.active, events)
