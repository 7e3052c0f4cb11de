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

    from engine.cubes import Cubes
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow


def status(table: Table[Cubes]) -> Flow:
    state, canvas = table.state, table.canvas
    canvas.page(f"Round {state.round}", scores(state))
    if state.tracked:
        draw_card(canvas, state)
        canvas.footer("Solid: Beagle", "Hollow: Baron" * (state.at[BARON] != NOWHERE))
    else:
        draw_scores(canvas, state, 20)
    yield


def show_hint(table: Table[Cubes], advise: Callable[[], Flow[Action]]) -> Flow:
    """Show a hint's space on the card, where two may have the same label."""
    state, action = table.state, (yield from advise())
    if action[0] not in (GO, PLACE):
        return
    spaces = action[1:2] if state.at[BARON] == NOWHERE else action[1:]  # solo's GO ends in a face
    route = spaces if action[0] == PLACE else (state.at[state.turn],) + spaces
    table.canvas.page("The ace's hint")
    yield from pick_route(table.canvas, state, [route], lambda _: "It would go here", 0, True)


def adjustable(table: Table[Cubes]) -> tuple[str, list[tuple[int, str, int, int]]]:
    state = table.state
    return "score", [(at, state.players[at], state.score[at], GOAL) for at in (BEAGLE, BARON)]


def corrections(table: Table[Cubes]) -> list[tuple[str, Callable[[], Flow]]]:
    on_card = table.state.tracked and table.state.at[BEAGLE] != NOWHERE
    return [("Nudge a cube", lambda: _nudge(table))] if on_card else []


def own_row(table: Table[Cubes], index: int) -> Flow:
    yield from ()


def _nudge(table: Table[Cubes]) -> Flow:
    state = table.state
    alone = state.at[BARON] == NOWHERE
    player = BEAGLE if alone else (yield from choose(table.canvas, "Nudge which?", state.players))
    if player is None:
        return
    sides = state.card.sides
    spaces = [at for at, side in enumerate(sides) if alone or side == sides[state.at[player]]]
    table.canvas.page("Nudge the " + state.players[player])
    space = yield from pick_space(table.canvas, state, spaces, "To", may_leave=True)
    if space is not None:
        table.correct((NUDGE, player, space))
