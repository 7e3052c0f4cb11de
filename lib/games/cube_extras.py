"""What the match menu needs from both the duel and solo."""

from __future__ import annotations

from engine.actions import NUDGE, PLACE
from engine.cubes import BARON, BEAGLE, GO, GOAL, NOWHERE
from games.cardmap import draw_card, pick_route, pick_space
from games.scoreboard import draw_scores, scores
from ui.widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action
    from shell.table import Table
    from ui.keys import Flow


def status(table: Table) -> Flow:
    state, canvas = table.state, table.canvas
    canvas.page(f"Round {state.round}", scores(state))
    if state.tracked:
        draw_card(canvas, state)
        canvas.footer("Solid: Beagle", "Hollow: Baron" * (state.at[BARON] != NOWHERE))
    else:
        draw_scores(canvas, state, 20)
    yield


def point_out(table: Table, action: Action) -> Flow:
    """Show a hint's space on the card, where two may have the same label."""
    state = table.state
    if action[0] not in (GO, PLACE):
        return
    spaces = action[1:2] if state.at[BARON] == NOWHERE else action[1:]  # solo's GO ends in a face
    route = spaces if action[0] == PLACE else (state.at[state.turn],) + spaces
    table.canvas.page("The ace's hint")
    yield from pick_route(table.canvas, state, [route], lambda _: "It would go here", 0, True)


def adjustable(table: Table) -> tuple[str, list[tuple[int, str, int, int]]]:
    """What ADJUST sets, and each piece that it can set as (piece, name, value, most)."""
    state = table.state
    return "score", [(at, state.players[at], state.score[at], GOAL) for at in (BEAGLE, BARON)]


def corrections(table: Table) -> list[tuple[str, Callable[[Table], Flow]]]:
    on_card = table.state.tracked and table.state.at[BEAGLE] != NOWHERE
    return [("Nudge a cube", _nudge)] if on_card else []


def _nudge(table: Table) -> Flow:
    state, player = table.state, BEAGLE
    alone = state.at[BARON] == NOWHERE
    if not alone:
        player = yield from choose(table.canvas, "Nudge which?", state.players)
        if player is None:
            return
    sides = state.card.sides
    spaces = [at for at, side in enumerate(sides) if alone or side == sides[state.at[player]]]
    table.canvas.page("Nudge the " + state.players[player])
    space = yield from pick_space(table.canvas, state, spaces, "To", may_leave=True)
    if space is not None:
        table.play((NUDGE, player, space))
