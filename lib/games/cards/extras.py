"""What the match menu needs from both the duel and solo.

Each row imports its own pictures, which a hint can then do without.
"""

from __future__ import annotations

from engine.actions import NUDGE
from engine.cubes import BARON, BEAGLE, GOAL, NOWHERE
from ui.flows import wait_for
from ui.keys import BACK, A
from ui.widgets import choose, hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.cubes import Cubes
    from games.cards.card_map import Paths
    from games.table import Table
    from ui.keys import Flow


def status(table: Table[Cubes], used: Paths = ()) -> Flow:
    """Show the scores, and then the card if there is one."""
    from games.cards.card_map import draw_card
    from games.cards.scoreboard import draw_scores, page

    state, canvas = table.state, table.canvas
    canvas.page(f"Round {state.round}" if state.round else "Status", f"First to {GOAL}")
    is_duel = state.at[BARON] != NOWHERE
    draw_scores(table, 12, 3)
    for middle, look in ((32, "solid cube"), (96, "hollow cube")) * (is_duel and state.tracked):
        canvas.centre(look, 46, middle)
    hints(canvas, "Card" if state.tracked else "OK")
    if (yield from wait_for(A, *BACK)) == A and state.tracked:
        page(table, "The card")
        draw_card(canvas, state, used)
        hints(canvas, "OK")
        yield from wait_for(A, *BACK)


def show_advice(table: Table[Cubes], state: Cubes, route: Sequence[int], used: Paths = ()) -> Flow:
    """Point out a hint's space on the card, as two may have the same label."""
    from games.cards.cursor import pick_route

    table.canvas.page("The ace's hint")
    yield from pick_route(table.canvas, state, [route], lambda _: "Go here", (), used, True)


def adjustable(table: Table[Cubes]) -> tuple[str, list[tuple[int, str, int, int]]]:
    state = table.state
    return "score", [(at, table.name(at), state.score[at], GOAL) for at in (BEAGLE, BARON)]


def corrections(table: Table[Cubes]) -> list[tuple[str, Callable[[], Flow]]]:
    on_card = table.state.tracked and table.state.at[BEAGLE] != NOWHERE
    return [("Nudge a cube", lambda: _nudge(table))] if on_card else []


def own_row(table: Table[Cubes], index: int) -> Flow:
    yield from ()


def _nudge(table: Table[Cubes]) -> Flow:
    from games.cards.cursor import pick_space

    state = table.state
    alone = state.at[BARON] == NOWHERE
    names = [table.name(BEAGLE), table.name(BARON)]
    player = BEAGLE if alone else (yield from choose(table.canvas, "Nudge which?", names))
    if player is None:
        return
    sides = state.card.sides
    spaces = [at for at, side in enumerate(sides) if alone or side == sides[state.at[player]]]
    table.canvas.page("Nudge " + names[player])
    space = yield from pick_space(table.canvas, state, spaces, "To", may_leave=True)
    if space is not None:
        table.correct((NUDGE, player, space))
