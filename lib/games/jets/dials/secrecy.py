"""Hand-over screens. They open on a key other than A, so a held or bouncing A cannot skip one."""

# build: joins games.jets.screens

from __future__ import annotations

from engine.actions import PLACE
from engine.jets.phases import DIAL
from games.jets.pictures import go_back, seated, this_round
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


# build: overlay games.jets.dials.covers
def hand_over(table: Table[State], banner: str, why: str, then: str, back: str = "") -> Flow[int]:
    """Show a cover while the device changes hands.

    Return RIGHT if it was opened, or else MENU, or B if there is a `back` to say what that does.
    """
    canvas = table.canvas
    canvas.page(this_round(table.state), back and f"{KEY_B} {back}")
    canvas.banner(banner, 17)
    canvas.centre(why, 36)
    if not (table.state.tracked or table.latest() or table.setup.title):
        canvas.centre("Jets start along own edges.", 36 + LINE)
    prompt = f"Press {LEFT_RIGHT[1]} {then}"
    canvas.footer(prompt)
    canvas.text(f"Hold {KEY_B} Menu", width(prompt) + 8, FOOT)
    canvas.show()
    table.keys.forget()
    while (key := (yield)) not in (RIGHT, MENU) and not (back and key == B):
        light_up(canvas, prompt, 0)
    table.keys.let_go()
    return key


# build: overlay games.jets.dials.covers
def before_initiative(table: Table[State], is_printed: bool) -> Flow:
    """Show the cover before the roll, until it is opened or B has taken something back."""
    state, back = table.state, _way_back(table)
    words = "Dials set", "Put me where all can see."
    if is_printed:
        words = "Set dials", "Lay them all face down."
    while table.state is state and (yield from hand_over(table, *words, "to roll", back)) == B:
        yield from go_back(table)


# build: overlay games.jets.dials.covers
def _way_back(table: Table[State]) -> str:
    """Say what B does between two players' dials, or return "" if nothing came before."""
    verb = table.latest()[:1]
    return "Redial" if verb == (DIAL,) else "" if verb in ((), (PLACE,)) else "Back"


# build: overlay games.jets.dials.covers
def light_up(canvas: Canvas, hint: str, x: int) -> None:
    """Answer a wrong key, by showing the footer's hint of the right one in reverse."""
    canvas.fill(x, FOOT - 1, width(hint), LINE)
    canvas.text(hint, x, FOOT, 0)


def in_private(
    table: Table[State], player: int, make_flow: Callable[[], Flow[object]], is_a_look: bool = True
) -> Flow[bool]:
    """Run a flow for one player's eyes. If the display sleeps, it starts again behind its cover.

    Return whether that player now holds the device in private. B on the cover gives up a look,
    and otherwise goes back in the match.
    """
    shared = table.humans() > 1
    finished = False
    while not finished:
        if shared:
            name, back = seated(table, player), "Back" if is_a_look else _way_back(table)
            key = yield from hand_over(table, name, "Take me. Others look away.", "to look", back)
            if key == B and not is_a_look:
                yield from go_back(table)
            if key != RIGHT:
                return False
        table.canvas.is_secret = shared
        try:
            finished = yield from until(DOZE, make_flow())
        finally:
            table.canvas.is_secret = False
            if shared:
                table.canvas.page(this_round(table.state))
    return shared
