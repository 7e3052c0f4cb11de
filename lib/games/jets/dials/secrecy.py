"""Hand-over screens. They open on a key other than A, so a held or bouncing A cannot skip one."""

from __future__ import annotations

from games.jets.pictures import this_round
from ui.canvas import FOOT, LINE
from ui.flows import until
from ui.font import width
from ui.icons import KEY_B, LEFT_RIGHT
from ui.keys import DOZE, MENU, RIGHT, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.jets.rules import State
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow


def hand_over(
    table: Table[State], banner: str, why: str, then: str, *other_keys: int
) -> Flow[bool]:
    """Show a cover while the device changes hands.

    Return whether it was opened, and not left by the menu key or one of `other_keys`.
    """
    canvas = table.canvas
    canvas.page(this_round(table.state))
    canvas.banner(banner, 17)
    canvas.centre(why, 36)
    if not (table.state.tracked or table.latest() or table.setup.title):
        canvas.centre("Jets start along own edges.", 36 + LINE)
    prompt = f"Press {LEFT_RIGHT[1]} {then}"
    canvas.footer(prompt)
    canvas.text(f"Hold {KEY_B} Menu", width(prompt) + 8, FOOT)
    canvas.show()
    table.keys.forget()
    while (key := (yield)) not in (RIGHT, MENU) + other_keys:
        light_up(canvas, prompt, 0)
    table.keys.let_go()
    return key == RIGHT


def before_initiative(table: Table[State], is_printed: bool) -> Flow[bool]:
    if is_printed:
        return hand_over(table, "Set dials", "Lay them all face down.", "to roll")
    return hand_over(table, "Dials set", "Put me where all can see.", "to roll")


def light_up(canvas: Canvas, hint: str, x: int) -> None:
    """Answer a wrong key, by showing the footer's hint of the right one in reverse."""
    canvas.fill(x, FOOT - 1, width(hint), LINE)
    canvas.text(hint, x, FOOT, 0)


def in_private(
    table: Table[State], player: int, make_flow: Callable[[], Flow[object]]
) -> Flow[bool]:
    """Run a flow for one player's eyes. If the display sleeps, it starts again behind its cover.

    Return whether that player now holds the device in private.
    """
    shared = table.humans() > 1
    finished = False
    while not finished:
        if shared:
            banner = table.name(player)
            if not (
                yield from hand_over(table, banner, "Take me. Others look away.", "to look", B)
            ):
                return False
        table.canvas.is_secret = shared
        try:
            finished = yield from until(DOZE, make_flow())
        finally:
            table.canvas.is_secret = False
            table.canvas.page(this_round(table.state))
    return shared
