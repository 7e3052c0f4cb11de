"""The screens that Jets needs only when players make the calls, and loads only then."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import CLEAR, COLLIDE
from engine.jets import phases
from engine.jets.fighters import MANEUVERS
from engine.wording import sentences
from games.collisions import ask_collisions
from games.jets.pictures import called, draw_arrow, draw_hp, in_words
from games.radar import PANEL
from games.table import HURT
from ui.canvas import BODY, LINE
from ui.widgets import Menu, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow


def call_move(table: Table[State]) -> Flow:
    """Reveal the dial, and ask the players how the move ended."""
    state, canvas = table.state, table.canvas
    piece = state.active
    maneuver = state.dials[piece]
    if maneuver == phases.UNKNOWN:
        canvas.page(called(state, piece), "Move it")
        canvas.prose("Turn over its dial, and fly it.", 0, BODY + 4, PANEL - 4)
    else:
        canvas.page(called(state, piece), in_words(maneuver))
        draw_arrow(canvas, 27 - (maneuver // 3 - 2) * 7, 58, maneuver, 14)
    canvas.text("Move it. Is it:", PANEL, BODY + 2)
    rows = ("Clear", "Touching", "Off the table")
    chosen = yield from Menu(canvas, rows, x=PANEL - 2, y=BODY + 14).choice()
    if chosen != 1:
        table.decide((phases.OFF if chosen else CLEAR,))
    elif collision := (yield from ask_collisions(table, piece)):
        table.decide(collision)


def report_crash(table: Table[State], verb: int, events: list[Event]) -> Flow:
    table.device.play_notes(HURT)
    lines = sentences(table.state, events, kinds.DAMAGED, kinds.DESTROYED)
    title = "Collision! No shot" if verb == COLLIDE else "Off the table"
    yield from message(table.canvas, title, "\n".join(lines))


def draw_squads(canvas: Canvas, state: State) -> None:
    """Hit points down the left of the screen: the mover's fighters, then as many others as fit."""
    pieces = sorted(state.pieces(), key=lambda piece: (state.owners[piece] != state.turn, piece))
    for row, piece in enumerate(pieces[:6]):
        canvas.text(state.names[piece], 0, BODY + row * LINE)
        draw_hp(canvas, state, piece, 12, BODY + row * LINE, 44)


def _cell(maneuver: int) -> tuple[int, int]:
    return 1 + maneuver // 3 * 11, 40 - maneuver % 3 * 13


def draw_dial(table: Table[State], dial: bytes) -> None:
    """The whole dial as a grid: turns across, speeds upward."""
    for maneuver in range(len(MANEUVERS)):
        x, y = _cell(maneuver)
        if maneuver in list(dial):
            table.canvas.text(MANEUVERS[maneuver][-1], x + 3, y + 2)
        else:
            table.canvas.fill(x + 4, y + 5, 1, 1)
    for column in range(5):
        draw_arrow(table.canvas, 6 + column * 11 - (column - 2) * 2, 62, column * 3, 7)


def mark_dial(table: Table[State], maneuver: int, ink: int) -> None:
    x, y = _cell(maneuver)
    table.canvas.fill(x, y, 10, 11, ink)
    table.canvas.text(MANEUVERS[maneuver][-1], x + 3, y + 2, 1 - ink)
