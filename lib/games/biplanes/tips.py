"""The tips of a first match of Biplanes."""

from __future__ import annotations

from engine import events as kinds
from games.side_view import draw_burst, draw_plane
from games.tip_pages import MIDDLE, dots
from ui.dice import draw_dice
from ui.icons import BARREL, LEFT_RIGHT, LOST_BARREL, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Event
    from games.table import Table
    from games.tip_pages import Tip
    from ui.canvas import Canvas


def tips_at(table: Table[State], cue: Event) -> list[Tip]:
    if cue[0] == kinds.DODGED:
        return [("Why it missed", _colours, "The same colour on both\ndice dodges a shot.")]
    if cue[0] == kinds.LOST_BARREL:
        return [("Barrels", _barrels, "Lose them all and you crash.\nThe last plane flying wins.")]
    if cue[0] == kinds.COLLIDED:
        return [("Too close!", _collision, "Touch another plane, and\nyou both lose a barrel.")]
    flying = "Swing the template any way.\nPut your plane at its end."
    firing = "Guns fire dead ahead,\nas far as two templates."
    if table.state.tracked:
        flying = LEFT_RIGHT + " swings the template.\nYou fly to its far end."
        if table.setup["aim"] == "assisted":
            firing = f"Guns fire dead ahead.\n{UP_DOWN[0]} finds a shot for you."
    return [("First fly", _template, flying), ("Then shoot", _guns, firing)]


def _template(canvas: Canvas) -> None:
    draw_plane(canvas, 20, MIDDLE - 5)
    canvas.frame(38, MIDDLE - 3, 48, 6)
    draw_plane(canvas, 88, MIDDLE - 5)
    for swing in (-11, 11):
        dots(canvas, 40, MIDDLE + swing // 3, 80, MIDDLE + swing)


def _guns(canvas: Canvas) -> None:
    draw_plane(canvas, 4, MIDDLE - 8)
    dots(canvas, 23, MIDDLE - 4, 100, MIDDLE - 4)
    draw_plane(canvas, 104, MIDDLE - 8)
    for x in (22, 63):
        canvas.frame(x, MIDDLE + 4, 42, 6)


def _colours(canvas: Canvas) -> None:
    for x, first, colour in ((8, 1, "red"), (74, 2, "green")):
        draw_dice(canvas, x, MIDDLE - 12, (first, first + 2, first + 4))
        canvas.centre(colour, MIDDLE + 3, x + 23)


def _barrels(canvas: Canvas) -> None:
    draw_plane(canvas, 24, MIDDLE - 5)
    canvas.banner(BARREL * 3 + LOST_BARREL, MIDDLE - 7, 80)


def _collision(canvas: Canvas) -> None:
    draw_plane(canvas, 47, MIDDLE - 5)
    draw_plane(canvas, 65, MIDDLE - 5)
    draw_burst(canvas, 64, MIDDLE - 1)
