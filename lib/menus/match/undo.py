"""Stepping back through the players' decisions."""

# build: joins menus.match.menu

from __future__ import annotations

from engine.actions import CONCEDE, CORRECTIONS
from engine.referee import TABLE
from games.named_view import as_shown
from ui.canvas import BODY, LINE
from ui.font import wrap
from ui.icons import KEY_A, UP_DOWN
from ui.keys import BACK, STEP, A
from ui.widgets import confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game
    from engine.referee import Referee
    from shell.device import Device
    from ui.keys import Flow


def undo(device: Device, referee: Referee, named: Game) -> Flow:
    """Offer to take back a step. `named` is the view that says what to call everyone."""
    canvas, decision = device.canvas, referee.decision
    latest = _stop_before(device, referee, referee.length)
    if latest is None:
        yield from message(canvas, "Undo", "There is nothing to take back.")
        return
    stops, key = [latest], None
    while key != A:
        length, event = stops[-1]
        canvas.page("Undo", f"{len(stops)} back")
        canvas.text("Go back to just before:", 0, BODY + 2)
        for row, line in enumerate(wrap(_in_words(device, named, event))[:3]):
            canvas.text(line, 0, BODY + 5 + (row + 1) * LINE)
        canvas.footer(UP_DOWN + " Earlier, later", KEY_A + " Undo")
        canvas.show()
        with device.memory.borrow():
            referee.prepare_undo(length)  # while they read
        key = yield
        if key in BACK:
            return
        if STEP.get(key) == -1 and (earlier := _stop_before(device, referee, length)):
            stops.append(earlier)
        elif STEP.get(key) == 1 and len(stops) > 1:
            stops.pop()
    counted = referee.is_counted(length)
    ask = "That takes back a roll or a reveal. The same dice will come again."
    if referee.setup.real_dice:
        ask = "That takes back a roll or a reveal."
    if not counted or (yield from confirm(canvas, "All agreed?", ask, "Leave it", "Undo")):
        referee.undo(TABLE, length, decision)


def step_back(referee: Referee) -> None:
    """Go back to the last answer, unless more has come of it.

    B does this while real dice are keyed in.
    """
    latest = referee.stop_before(referee.length)
    is_correction = referee.latest(TABLE)[:1] in [(verb,) for verb in CORRECTIONS + (CONCEDE,)]
    if latest and not (is_correction or referee.is_counted(latest[0] + 1)):
        referee.undo(TABLE, latest[0], referee.decision)


# There may be no room for both the code of a replay and that of the words.


def _stop_before(device: Device, referee: Referee, length: int) -> tuple[int, Event] | None:
    with device.memory.borrow():
        return referee.stop_before(length)


def _in_words(device: Device, named: Game, event: Event) -> str:
    with device.memory.borrow():
        from engine.wording import words

        return as_shown(named, words(named, event))
