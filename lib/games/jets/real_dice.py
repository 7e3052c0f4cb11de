"""Jets with real dice. Of a shot's, only the count of 4, 5 and 6 matters."""

from __future__ import annotations

from engine.actions import ROLL
from engine.jets.rules import ATTACKING, DEFENDING, HITS, INITIATIVE
from games.jets.attack import outcome
from shell.table import HURT, UNHURT
from ui.canvas import FOOT, LINE, WIDTH
from ui.dice import PITCH, draw_die
from ui.icons import KEY_A, LEFT_RIGHT
from ui.keys import MORE, A
from ui.real_dice import key_in_faces
from ui.widgets import counted, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from shell.table import Table
    from ui.keys import Flow


def key_in(table: Table) -> Flow:
    state = table.state
    if state.phase != INITIATIVE:
        return HITS, (yield from _count(table))
    ask = "One die each: " + ", ".join([state.players[player] for player in state.rollers])
    return (ROLL,) + (yield from key_in_faces(table.canvas, "Initiative", ask, state.dice_due()))


def report_hits(table: Table, before: State) -> Flow:
    """Only a sound: the count's own screen has said what comes of it."""
    if table.state.phase != DEFENDING:
        table.device.play_notes(UNHURT if table.state.hp == before.hp else HURT)
    yield from ()


def _count(table: Table) -> Flow:
    state, canvas, target = table.state, table.canvas, table.state.target
    dice, attacking = state.dice_due(), state.phase == ATTACKING
    roller = state.names[state.active if attacking else target]
    defended = attacking and state.pools(state.active, target, state.band)[1]
    canvas.page(
        f"{roller}: roll {counted(dice, 'die', 'dice')}", "Attack" if attacking else "Defence"
    )
    canvas.centre("How many show 4, 5 or 6?", 12)
    count = (dice + 1) // 2
    while True:
        for index in range(dice):
            draw_die(canvas, (WIDTH - dice * PITCH) // 2 + index * PITCH, 23, 0, index < count)
        canvas.fill(0, FOOT - 13, WIDTH, LINE, 0)
        if not (defended and count):
            damage = count if attacking else state.hits - count
            canvas.centre(outcome(state.names[target], state.hp[target], damage), FOOT - 13)
        tally = counted(count, "hit" if attacking else "block")
        canvas.footer(f"{LEFT_RIGHT} Count: {tally}", KEY_A + " OK")
        key = yield from wait_for(A, *MORE)
        if key == A:
            return count
        count = (count + MORE[key]) % (dice + 1)
