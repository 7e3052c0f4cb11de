"""Jets with real dice. Only who won the initiative matters, and how many show 4, 5 or 6."""

from __future__ import annotations

from engine import events as kinds
from engine.game import find
from engine.jets.phases import ATTACKING, DIAL, FIRST, HITS, INITIATIVE
from games.jets.attack import outcome, show_gunfire
from games.jets.dials.secrecy import light_up
from games.jets.pictures import seated, shot_title, this_round
from games.jets.turns import GLYPHS
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import SIZE, draw_die
from ui.flows import counted, wait_for
from ui.font import fit
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import DOWN, LEFT, MORE, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def key_in(table: Table[State]) -> Flow[Action]:
    return _ask_first(table) if table.state.phase == INITIATIVE else _count(table)


def report_hits(table: Table[State], before: State, events: list[Event]) -> Flow:
    """Show only the picture, as the screen that counted the dice has said what comes of them."""
    if find(events, kinds.ATTACKED):
        yield from show_gunfire(table, before, events)


def _ask_first(table: Table[State]) -> Flow[Action]:
    """Ask who won the initiative.

    This is also the hand-over after the dials, so it drops any key that came before it.
    """
    canvas, players = table.canvas, table.state.rollers
    is_printed = table.setup["dials"] == "physical"
    canvas.page(this_round(table.state), "Set your dials" if is_printed else "Dials set")
    canvas.text(("Then all" if is_printed else "All") + " roll a die. Who won?", 0, BODY)
    keys = [(LEFT, RIGHT, UP, DOWN)[player] for player in players]
    for index, player in enumerate(players):
        label = f"{GLYPHS[keys[index]]} {fit(seated(table, player), 54)}"
        if len(players) == 2:
            canvas.banner(label, 22 + index * 16)
        else:
            canvas.text(label, index % 2 * 64, 26 + index // 2 * 14)
    back = "Redial" if table.latest()[:1] == (DIAL,) else "Back"
    canvas.footer("".join([GLYPHS[key] for key in keys]) + f" Goes first  {KEY_B} {back}")
    canvas.show()
    table.keys.forget()
    key = yield from wait_for(B, *keys)
    return () if key == B else (FIRST, players[keys.index(key)])


def _count(table: Table[State]) -> Flow[Action]:
    """Ask for a count of the real dice.

    No answer is chosen at first, so a doubled A keys in nothing.
    """
    state, canvas, target = table.state, table.canvas, table.state.target
    dice, attacking = state.dice_due(), state.phase == ATTACKING
    roller = seated(table, state.owners[state.active if attacking else target])
    canvas.page(shot_title(table, state.active, target), "Attack" if attacking else "Defence")
    canvas.centre(f"{roller}, roll {counted(dice, 'die', 'dice')}", BODY)
    pitch, count = min(SIZE + 2, WIDTH // dice), -1
    while True:
        for index in range(dice):
            draw_die(canvas, (WIDTH - dice * pitch) // 2 + index * pitch, 21, 0, index < count)
        canvas.fill(0, FOOT - 2 * LINE, WIDTH, 2 * LINE, 0)
        lines = "How many show 4, 5 or 6?", ""
        if count >= 0:
            done = outcome(state.names[target], state.copy().perform((HITS, count)))[0]
            lines = counted(count, "hit" if attacking else "block"), done
        canvas.centre(lines[0], FOOT - 2 * LINE)
        canvas.centre(lines[1], FOOT - LINE)
        canvas.footer(f"{LEFT_RIGHT} Count  {KEY_B} Back", f"{KEY_A} OK" * (count >= 0))
        while (key := (yield from wait_for(A, B, *MORE))) == A and count < 0:
            light_up(canvas, f"{LEFT_RIGHT} Count", 0)
        if key == B:
            return ()
        if key == A:
            return HITS, count
        count = (count + MORE[key]) % (dice + 1) if count >= 0 else int(MORE[key] > 0)
