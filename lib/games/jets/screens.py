"""Which screen each moment of Jets calls for. Each half of a round loads only its own."""

from __future__ import annotations

from engine.actions import COLLIDE, MOVE, PLACE, ROLL
from engine.jets import phases
from games.jets.secrecy import hand_over, in_private
from games.planes import deploy, show_placed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def decide(table: Table[State]) -> Flow:
    phase, player = table.state.phase, table.state.turn
    if phase == phases.DEPLOYING:
        yield from deploy(table, 45)
    elif phase == phases.DIALLING:
        from games.jets.dials import set_dials

        yield from in_private(table, player, lambda: set_dials(table, player))
    elif phase == phases.ACTIVATING:
        from games.jets.moves import activate

        yield from activate(table)
    elif phase == phases.CALLING:
        from games.jets.at_table import call_move

        yield from call_move(table)
    else:
        from games.jets.attack import aim

        yield from aim(table)


def before_roll(table: Table[State]) -> Flow:
    """The hand-over after the dials, which a tie for initiative does not repeat."""
    if table.state.phase != phases.INITIATIVE:
        return
    if table.memory.pop("tie", 0) and table.latest()[:1] == (ROLL,):
        return
    if table.setup["dials"] == "physical":
        yield from hand_over(table, "Set dials", "Lay them face down.", "when all are set")
    elif table.humans() > 1:
        yield from hand_over(table, "Dials set", "Put me where all can see.", "to roll")


def key_in(table: Table[State]) -> Flow[Action]:
    from games.jets import real_dice

    return real_dice.key_in(table)


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    verb = action[0]
    if verb == ROLL and before.phase == phases.INITIATIVE:
        from games.jets.moves import report_initiative

        yield from report_initiative(table, before, action[1:])
    elif verb == ROLL:
        from games.jets.attack import report_roll

        yield from report_roll(table, before, action[1:], events)
    elif verb == phases.HITS:
        from games.jets.real_dice import report_hits

        report_hits(table, events)
    elif verb == MOVE and before.makes_calls:
        from games.jets.moves import report_move

        yield from report_move(table, before, action[1], events)
    elif verb == PLACE and not table.is_human(before.turn):
        yield from show_placed(table, action[1])
    elif verb in (COLLIDE, phases.OFF):
        from games.jets.at_table import report_crash

        yield from report_crash(table, verb, events)
