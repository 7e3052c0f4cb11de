"""The screens that Jets needs only when players make the calls, and loads only then."""

from __future__ import annotations

from engine.actions import CLEAR
from engine.jets import rules
from engine.jets.fighters import MANEUVERS
from games.collisions import ask_collisions
from games.jets.pictures import called, draw_arrow, draw_hp, in_words
from games.radar import PANEL
from ui.canvas import BODY, LINE
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow


def call_move(table: Table) -> Flow:
    """Reveal the dial, and ask the players how the move ended."""
    state, canvas = table.state, table.canvas
    piece = state.active
    maneuver = state.dials[piece]
    if maneuver == rules.UNKNOWN:
        canvas.page(called(state, piece), "Move it")
        canvas.prose("Turn over its dial, and fly it.", 0, BODY + 4, PANEL - 4)
    else:
        canvas.page(called(state, piece), in_words(maneuver))
        draw_arrow(canvas, 27 - (maneuver // 3 - 2) * 7, 58, maneuver, 14)
    canvas.text("Move it. Is it:", PANEL, BODY + 2)
    rows = ("Clear", "Touching", "Off the table")
    chosen = yield from Menu(canvas, rows, x=PANEL - 2, y=BODY + 14).pick(False)
    if chosen != 1:
        table.play((rules.OFF if chosen else CLEAR,))
    elif collision := (yield from ask_collisions(table, piece)):
        table.play(collision)


def draw_squads(canvas: Canvas, state: rules.State) -> None:
    """Hit points down the left of the screen: the mover's fighters, then as many others as fit."""
    pieces = sorted(state.pieces(), key=lambda piece: (state.owners[piece] != state.turn, piece))
    for row, piece in enumerate(pieces[:6]):
        canvas.text(state.names[piece], 0, BODY + row * LINE)
        draw_hp(canvas, state, piece, 12, BODY + row * LINE, 44)


def _cell(maneuver: int) -> tuple[int, int]:
    return 1 + maneuver // 3 * 11, 40 - maneuver % 3 * 13


def draw_dial(table: Table, dial: bytes) -> None:
    """The whole dial as a grid: turns across, speeds upward."""
    for maneuver in range(len(MANEUVERS)):
        x, y = _cell(maneuver)
        if maneuver in list(dial):
            table.canvas.text(MANEUVERS[maneuver][-1], x + 3, y + 2)
        else:
            table.canvas.fill(x + 4, y + 5, 1, 1)
    for column in range(5):
        draw_arrow(table.canvas, 6 + column * 11 - (column - 2) * 2, 62, column * 3, 7)


def mark_dial(table: Table, maneuver: int, ink: int) -> None:
    x, y = _cell(maneuver)
    table.canvas.fill(x, y, 10, 11, ink)
    table.canvas.text(MANEUVERS[maneuver][-1], x + 3, y + 2, 1 - ink)
