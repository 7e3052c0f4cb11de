"""Jets with real dice. Of a shot's, only the count of 4, 5 and 6 matters."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import ROLL
from engine.game import find
from engine.jets.phases import ATTACKING, HITS, INITIATIVE
from games.jets.attack import outcome
from games.table import HURT, UNHURT
from ui.canvas import FOOT, LINE, WIDTH
from ui.dice import PITCH, draw_die
from ui.icons import KEY_A, LEFT_RIGHT
from ui.keys import MORE, A
from ui.real_dice import key_in_faces
from ui.widgets import counted, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def key_in(table: Table[State]) -> Flow[Action]:
    state = table.state
    if state.phase != INITIATIVE:
        return HITS, (yield from _count(table))
    ask = "One die each: " + ", ".join([state.players[player] for player in state.rollers])
    return (ROLL,) + (yield from key_in_faces(table.canvas, "Initiative", ask, state.dice_due()))


def report_hits(table: Table[State], events: list[Event]) -> None:
    """Only a sound: the count's own screen has said what comes of it."""
    if find(events, kinds.ATTACKED):
        table.device.play_notes(HURT if find(events, kinds.DAMAGED) else UNHURT)


def _count(table: Table[State]) -> Flow[int]:
    state, canvas, target = table.state, table.canvas, table.state.target
    dice, attacking = state.dice_due(), state.phase == ATTACKING
    roller = state.names[state.active if attacking else target]
    canvas.page(
        f"{roller}: roll {counted(dice, 'die', 'dice')}", "Attack" if attacking else "Defence"
    )
    canvas.centre("How many show 4, 5 or 6?", 12)
    count = (dice + 1) // 2
    while True:
        for index in range(dice):
            draw_die(canvas, (WIDTH - dice * PITCH) // 2 + index * PITCH, 23, 0, index < count)
        canvas.fill(0, FOOT - 13, WIDTH, LINE, 0)
        canvas.centre(outcome(state.names[target], state.copy().perform((HITS, count))), FOOT - 13)
        tally = counted(count, "hit" if attacking else "block")
        canvas.footer(f"{LEFT_RIGHT} Count: {tally}", KEY_A + " OK")
        key = yield from wait_for(A, *MORE)
        if key == A:
            return count
        count = (count + MORE[key]) % (dice + 1)
