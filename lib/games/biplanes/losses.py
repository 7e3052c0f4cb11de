"""Collisions, and the crashes at a round's end."""

from __future__ import annotations

from engine import events as kinds
from games.biplanes.pictures import barrels, lettered
from games.planes.collisions import ask_collisions
from games.table import HURT
from ui.canvas import BODY, LINE, WIDTH
from ui.flows import wait_for
from ui.icons import KEY_A
from ui.keys import A, B
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Event
    from games.table import Table
    from ui.keys import Flow

_ROWS = 3


def ask_collision(table: Table[State]) -> Flow:
    """Ask about a collision. Nothing is decided if the player backs out."""
    state, canvas = table.state, table.canvas
    others = [piece for piece in state.pieces() if piece != state.turn]
    if len(others) == 1:  # there is no list to back out of, so a slip of the thumb needs this
        canvas.page(table.name(state.turn) + " collided with")
        canvas.banner(lettered(table, others[0]), 18)
        canvas.centre("Each loses a barrel.", 39)
        hints(canvas, "Yes")
        if (yield from wait_for(A, B)) == B:
            return
    if collision := (yield from ask_collisions(table, state.turn)):
        table.decide(collision)


def report_losses(table: Table[State], events: list[Event]) -> Flow:
    if collisions := [event for event in events if event[0] == kinds.COLLIDED]:
        yield from _collision(table, [collisions[0][1]] + [event[2] for event in collisions])
    for piece in [event[1] for event in events if event[0] == kinds.CRASHED]:
        yield from _crash(table, piece)


def _collision(table: Table[State], pieces: list[int]) -> Flow:
    canvas = table.canvas
    table.speaker.play(HURT)
    for first in range(0, len(pieces), _ROWS):
        canvas.page(table.name(pieces[0]) + " collides")
        canvas.banner("Barrels off!", BODY)
        for row, piece in enumerate(pieces[first : first + _ROWS]):
            left = _left(table.state, piece)
            canvas.centre(f"{lettered(table, piece)} has {left}", 29 + row * LINE)
        canvas.footer("", KEY_A + " Next")
        yield from wait_for(A)


def _left(state: State, piece: int) -> str:
    return barrels(state, piece) if state.hp[piece] else "none left"


def _crash(table: Table[State], piece: int) -> Flow:
    state, canvas, name = table.state, table.canvas, lettered(table, piece)
    table.speaker.play(HURT)
    is_on_radar = state.tracked and table.canvas.animates
    if is_on_radar:
        yield from _crash_on_radar(table, piece)
    canvas.page("End of the round")
    canvas.banner(name, 14)
    canvas.banner("crashes!", 33)
    if not is_on_radar:
        yield from _explode(table, WIDTH // 2, 30)
    canvas.footer("", KEY_A + " Next")
    yield from wait_for(A)


def _crash_on_radar(table: Table[State], piece: int) -> Flow:
    from games.planes.screens import open_radar

    scene = table.state.copy()
    scene.flying[piece] = 1
    table.canvas.page(table.name(piece) + " goes down")
    frame = table.radar_frame  # the screens that wait must be the same with animations off
    radar = open_radar(table, scene, scene.turn)
    table.radar_frame = frame
    radar.show()
    yield from _explode(table, *radar.pixel(scene.pose(piece)))


def _explode(table: Table[State], x: int, y: int) -> Flow:
    if table.canvas.animates:
        from games.planes.explosion import explode

        yield from explode(table.canvas, x, y)
