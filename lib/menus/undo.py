"""Stepping back through the players' decisions."""

from __future__ import annotations

from engine.actions import CONCEDE, CORRECTIONS, MOVE, ROLL
from engine.game import tell
from ui.canvas import BODY, LINE, wrap
from ui.font import plain
from ui.icons import KEY_A, UP_DOWN
from ui.keys import BACK, STEP, A
from ui.widgets import confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    match = table.match
    for index in range(length - 1, -1, -1):
        verb = match.log.verb(index)
        if verb == ROLL and not table.setup.real_dice:
            continue
        state = match.state_at(index)
        by_players = (
            verb in CORRECTIONS + (CONCEDE,) or state.dice_due() or getattr(state, "overruled", 0)
        )
        by_pilot = state.tracked and table.setup.seats[state.turn] != "human"
        unasked = verb == MOVE and len(state.choices()) == 1
        if not by_players and (by_pilot or unasked):
            continue
        return index, plain(tell(state.apply(match.log[index])[0]))
    return None
