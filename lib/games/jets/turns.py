"""Whose turn it is: the roll for initiative, and the choice of a fighter to fly."""

from __future__ import annotations

from engine.actions import MOVE
from games.jets.pictures import draw_hp, this_round
from ui.canvas import BODY, WIDTH
from ui.dice import SIZE, tumble
from ui.flows import wait_for
from ui.font import fit
from ui.icons import KEY_A, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, LEFT, RIGHT, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

GLYPHS = UP_DOWN + LEFT_RIGHT + KEY_A  # by key


def spare_keys(table: Table[State], keys: Sequence[int]) -> list[int]:
    """Return a direction for each answer. A stands in for the key that opened the screen."""
    table.keys.let_go()
    return [A if key == table.keys.last else key for key in keys]


def report_initiative(table: Table[State], rollers: list[int], faces: Sequence[int]) -> Flow:
    """Show the roll for initiative. In table mode, the winner picks a fighter beneath the dice."""
    state, canvas = table.state, table.canvas
    canvas.page("Initiative", this_round(table.state))
    pitch = WIDTH // len(rollers)
    for index, player in enumerate(rollers):
        name = table.name(player) if len(rollers) == 2 else state.players[player]
        canvas.text(name, index * pitch + SIZE + 2, BODY + 3)
    yield from tumble(table.canvas, table.speaker, 0, BODY - 1, faces, max(faces), pitch)
    if len(state.ready()) > 1 and table.is_human(state.turn) and not state.tracked:
        canvas.title(table.name(state.turn) + " goes first")
        yield from _fly(table, (yield from _pick(table)))
        return
    canvas.banner(table.name(state.turn), 28)
    canvas.centre("goes first", 45)
    canvas.footer("", KEY_A + " Next")
    yield from wait_for(A)


def activate(table: Table[State]) -> Flow:
    state, canvas = table.state, table.canvas
    piece = state.ready()[0]
    if not (state.tracked or table.is_human(state.turn)):
        from games.jets.opponent import fly

        yield from fly(table)
        return
    if len(state.ready()) > 1:
        canvas.page(table.name(state.turn), this_round(table.state))
        if not state.tracked:
            canvas.text("Which fighter flies next?", 0, BODY + 2)
        piece = yield from _pick(table)
    yield from _fly(table, piece)


def _pick(table: Table[State]) -> Flow[int]:
    state, canvas, ready = table.state, table.canvas, table.state.ready()
    keys = spare_keys(table, (UP, DOWN, LEFT, RIGHT)[: len(ready)])
    labels = [GLYPHS[key] + state.names[piece] for key, piece in zip(keys, ready)]
    if state.tracked:
        from games.jets.tracked import show_sky

        show_sky(table)
        canvas.footer("Move which? " + " ".join(labels))
    else:
        for index, piece in enumerate(ready):
            x, y = index // 2 * 64, 25 + index % 2 * 15
            canvas.banner(labels[index], y, x + 18)
            if len(ready) == 2:
                fighter = state.fighters[piece]
                canvas.text(fit(fighter.name, 50, fighter.label), 42, y + 4)
            draw_hp(canvas, state, piece, 96 if len(ready) == 2 else x + 34, y + 4, 28)
        canvas.footer("".join([GLYPHS[key] for key in keys]) + " Move which?")
    return ready[keys.index((yield from wait_for(*keys)))]


def _fly(table: Table[State], piece: int) -> Flow:
    state = table.state
    if not state.names_maneuver(piece):
        table.decide((MOVE, piece))
        return
    dial = state.fighters[piece].dial
    maneuver: int | None = dial[0]
    if len(dial) > 1:
        from games.jets.dials.grid import turn_dial

        table.keys.let_go()
        maneuver = yield from turn_dial(table, piece, "Its dial is?", len(state.ready()) > 1)
    if maneuver is not None:
        table.decide((MOVE, piece, maneuver))
