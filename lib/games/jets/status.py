"""Status in Jets: hit points, the table, dice and arms, and what wins."""

from __future__ import annotations

from games.jets.pictures import as_advanced, called, draw_hp, this_round
from games.planes.extras import show_radar
from ui.canvas import BODY, LINE
from ui.font import fit
from ui.keys import BACK
from ui.widgets import hints, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

    Draw = Callable[[Table[State], int, int], None]  # one piece's row, at this height

_ROWS = 5
_NAME_ROOM, _PIECE_X, _HP_X = 41, 44, 97


def show_status(table: Table[State]) -> Flow:
    state, setup = table.state, table.setup
    title = this_round(state) if state.round else "Deploying"
    has_goals = bool(setup.goals or setup["rounds"])
    if not (yield from _pages(table, title, "HP", _hit_points, True)):
        return
    if state.tracked:
        yield from show_radar(table)
        if table.keys.last in BACK:
            return
    if state.advanced:
        is_read = yield from _pages(table, "  Atk/Def", "Arms, shots left", _arms, True)
    else:
        is_read = yield from _pages(table, title, "Atk Def", _dice, has_goals)
    if is_read and (state.advanced or has_goals):
        from games.jets.about import about_arms, about_goals

        names = [table.name(player) for player in range(len(state.players))]
        yield from message(table.canvas, "To win", about_goals(setup, names))
        if table.keys.last not in BACK and (arms := about_arms(state.fighters)):
            yield from message(table.canvas, "Weapons, abilities", "\n".join(arms))


def _pages(table: Table[State], title: str, note: str, draw: Draw, has_more: bool) -> Flow[bool]:
    """Show a row for each piece. Return False if the players go back."""
    count = len(table.state.names)
    for first in range(0, count, _ROWS):
        table.canvas.page(title, note)
        for piece in range(first, min(count, first + _ROWS)):
            draw(table, piece, BODY + (piece - first) * LINE)
        hints(table.canvas, "Next" if has_more or first + _ROWS < count else "OK")
        if (yield) in BACK:
            return False
    return True


def _label(table: Table[State], piece: int, y: int) -> None:
    owners = table.state.owners
    if y == BODY or owners[piece] != owners[piece - 1]:
        table.canvas.text(fit(table.name(owners[piece]), _NAME_ROOM), 0, y)
    table.canvas.text(called(table.state, piece, 38), _PIECE_X, y)


def _hit_points(table: Table[State], piece: int, y: int) -> None:
    state, canvas = table.state, table.canvas
    _label(table, piece, y)
    if not state.flying[piece]:
        canvas.right("out", y)
    elif state.full_hp[piece] > 7:  # too many blocks to count, or to fit
        canvas.right(f"{state.hp[piece]}/{state.full_hp[piece]}", y)
    else:
        draw_hp(canvas, state, piece, _HP_X, y, 22)
        canvas.right(str(state.hp[piece]), y)


def _dice(table: Table[State], piece: int, y: int) -> None:
    fighter = table.state.fighters[piece]
    _label(table, piece, y)
    table.canvas.text(str(fighter.attack), 101, y)
    table.canvas.text(str(fighter.defence), 117, y)


def _arms(table: Table[State], piece: int, y: int) -> None:
    from games.jets.about import arms_of

    state = table.state
    fighter, armed = state.fighters[piece], as_advanced(state)
    table.canvas.text(state.names[piece], 0, y)
    table.canvas.text(f"{fighter.attack}/{fighter.defence}", 17, y)
    table.canvas.right(arms_of(fighter, armed.ammo[piece]) if armed else "", y)
