"""Stepping back through the players' decisions."""

from __future__ import annotations

from engine.actions import CONCEDE, CORRECTIONS, MOVE
from engine.game import tell
from engine.match import CHECKPOINT_EVERY
from ui.canvas import BODY, LINE, wrap
from ui.font import plain
from ui.icons import KEY_A, UP_DOWN
from ui.keys import BACK, STEP, A
from ui.widgets import confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from shell.table import Table
    from ui.keys import Flow


def undo(table: Table) -> Flow:
    canvas, match = table.canvas, table.match
    latest = _stop_before(table, len(match.log))
    if latest is None:
        yield from message(canvas, "Undo", "There is nothing to take back.")
        return
    stops, key = [latest], None
    while key != A:
        length, sentence = stops[-1]
        canvas.page("Undo", f"{len(stops)} back")
        canvas.text("Go back to just before:", 0, BODY + 2)
        for row, line in enumerate(wrap(sentence)[:3]):
            canvas.text(line, 0, BODY + 5 + (row + 1) * LINE)
        canvas.footer(UP_DOWN + " Earlier, later", KEY_A + " Undo")
        key = yield
        if key in BACK:
            return
        if STEP.get(key) == -1 and (earlier := _stop_before(table, length)):
            stops.append(earlier)
        elif STEP.get(key) == 1 and len(stops) > 1:
            stops.pop()
    counted = match.reveals_since(length)
    ask = "That takes back a roll or a reveal. The same dice will come again."
    if table.setup.real_dice:
        ask = "That takes back a roll or a reveal."
    if not counted or (yield from confirm(canvas, "All agreed?", ask, "Leave it", "Undo")):
        table.rewind(length, counted)


def _stop_before(table: Table, length: int) -> tuple[int, str] | None:
    """The latest earlier action that a human chose, with its words. The rest would only recur."""
    match, latest = table.match, None
    while length and not latest:
        first = (length - 1) // CHECKPOINT_EVERY * CHECKPOINT_EVERY
        state = match.state_at(first)
        for index in range(first, length):
            chosen = _is_chosen(table, state, match.log.verb(index))
            events = state.apply(match.log[index])
            if chosen:
                latest = index, events[0]
        length = first
    return (latest[0], plain(tell(latest[1]))) if latest else None


def _is_chosen(table: Table, state: Game, verb: int) -> bool:
    if verb in CORRECTIONS or verb == CONCEDE:
        return True
    if state.dice_due():
        return table.setup.real_dice
    if getattr(state, "overruled", False):
        return True
    if state.tracked and table.setup.seats[state.turn] != "human":
        return False
    return verb != MOVE or len(state.choices()) > 1
