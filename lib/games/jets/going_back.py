"""What B does between turns: it brings back what the last A passed over, or takes back a dial."""

from __future__ import annotations

from engine.actions import CORRECTIONS, FIRE, MOVE, PLACE, ROLL
from engine.game import NOBODY
from engine.jets.phases import DIAL, FIRST
from games.jets.pictures import PLANNED, SET_HERE
from games.table import HINTED
from ui.icons import KEY_B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def go_back(table: Table[State]) -> Flow:
    """Look back through the log, past all that nobody chose, for the screen before this one."""
    state, steps = table.state, 0
    is_revealing = state.active != NOBODY and not state.tracked
    has_rolled = has_moved = False
    while action := table.latest(skip=steps):
        verb, steps = action[0], steps + 1
        if verb == ROLL and table.last_shot and action == table.last_shot[0]:
            from games.jets.attack import show_dice

            yield from show_dice(table, table.last_shot)
            return
        if verb == MOVE and state.tracked and table.is_human(state.owners[action[1]]):
            yield from review_moves(table)
            return
        if verb == MOVE and not state.tracked and (has_moved or not is_revealing):
            if not has_rolled:  # its "No shot", or its crash, is asked again
                yield from _take_back(table, steps - 1, "Back a turn", has_moved)
            return
        if _is_chosen_dial(table, action):
            is_own = table.humans() == 1 or verb == MOVE
            if is_own or not has_rolled and table.notes.get(SET_HERE) == action[1]:
                yield from _redial(table, steps, has_moved)
            return
        if verb == FIRST and not has_moved:
            table.take_back(steps)
            return
        if verb in CORRECTIONS:
            from ui.widgets import message

            text = f"A correction came last. To take it back, hold {KEY_B} and choose Undo."
            yield from message(table.canvas, "Back", text)
            return
        if verb == PLACE or (verb == FIRE and not state.tracked):
            return
        has_rolled = has_rolled or verb in (ROLL, FIRST)
        has_moved = has_moved or verb == MOVE


def review_moves(table: Table[State]) -> Flow:
    """Show the round's moves again. If they are forgotten, the last call can still be disputed."""
    move, moves = table.latest(MOVE), table.last_moves
    if move and moves and moves[-1][0] == move[1]:
        from games.jets.calls import show_moves

        yield from show_moves(table)
    elif move:
        yield from question_call(table, move[1])


def question_call(table: Table[State], piece: int, call: str = "") -> Flow:
    """Give the reason for the last move's call, over the ways to put it right."""
    from games.planes.dispute import dispute

    state, steps = table.state, _steps_to_own_dial(table)
    enemy = state.nearest_enemy(piece)
    if not call and state.flying[piece] and enemy != piece:
        call = f"{state.names[enemy]}: {state.explain_shot(piece, enemy)}"
    if (yield from dispute(table, piece, call, ("Change the last dial",) * bool(steps))):
        yield from _redial(table, steps, True)


def _steps_to_own_dial(table: Table[State]) -> int:
    """Count the actions back to the last dial, if changing it is fair to every other person."""
    steps = 0
    while action := table.latest(skip=steps):
        steps += 1
        if _is_chosen_dial(table, action):
            return steps if table.humans() == 1 or action[0] == MOVE else 0
    return 0


def _is_chosen_dial(table: Table[State], action: Action) -> bool:
    """Return whether a person chose this on the grid: as a plan, or from a printed dial."""
    if not (action[0] == DIAL or (action[0] == MOVE and action[2:])):
        return False
    state, piece = table.state, action[1]
    return table.is_human(state.owners[piece]) and len(state.fighters[piece].dial) > 1


def _redial(table: Table[State], steps: int, has_moved: bool) -> Flow:
    state, notes, piece = table.state, table.notes, table.latest(skip=steps - 1)[1]
    yield from _take_back(table, steps, f"Change {state.names[piece]}'s dial", has_moved)
    if table.state is not state and piece + PLANNED in notes:
        notes[HINTED] = notes[piece + PLANNED]


def _take_back(table: Table[State], steps: int, deed: str, has_moved: bool) -> Flow:
    """Undo so many actions. Ask first if a dial has been turned over since."""
    if has_moved:
        from ui.widgets import confirm

        ask = "A move has been shown since, so the result will count this as an undo."
        if not (yield from confirm(table.canvas, deed, ask, "Leave it", "Go back")):
            return
    if steps:
        table.take_back(steps)
