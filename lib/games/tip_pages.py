"""Shows tips: each is a picture over two lines of text."""

from __future__ import annotations

from games import catalogue
from ui.canvas import FOOT, LINE
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Event
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

    Tip = tuple[str, Callable[[Canvas], None], str]  # its title, its picture and its two lines

MIDDLE = 23  # the middle row of a picture, which may reach 12 pixels above and below


def show_tips(table: Table, cue: Event) -> Flow:
    """Show the game's tips for this moment. B goes back, as far as the last report."""
    canvas, game, news = table.canvas, table.setup.game, table.last_shown or ()
    tips, at, has_report = catalogue.tips(game).tips_at(table, cue), 0, len(news) > 1
    while at < len(tips):
        draw_tip(canvas, tips[at], "Tip" + f" {at + 1}/{len(tips)}" * (len(tips) > 1))
        onward = " Next" if tips[at + 1 :] else " OK"
        canvas.footer(f"{KEY_B} Back" * (at > 0 or has_report), KEY_A + onward)
        if (yield from wait_for(A, B)) == A:
            at += 1
        elif at:
            at -= 1
        elif has_report:
            table.last_shown = None
            yield from catalogue.screens(game).report(table, *news)
    table.last_shown = (cue,)


def draw_tip(canvas: Canvas, tip: Tip, note: str) -> None:
    title, draw, text = tip
    canvas.page(title, note)
    draw(canvas)
    for row, line in enumerate(text.split("\n")):
        canvas.centre(line, FOOT - 1 - (2 - row) * LINE)


def dots(canvas: Canvas, x: int, y: int, to_x: int, to_y: int) -> None:
    """Draw a dotted line."""
    steps = max(abs(to_x - x), abs(to_y - y)) // 3
    for step in range(steps + 1):
        canvas.fill(x + (to_x - x) * step // steps, y + (to_y - y) * step // steps, 1, 1)
