"""The tips of a first duel."""

from __future__ import annotations

from engine import events as kinds
from engine.baron.rules import DECLARING
from games.cards.sketch import draw_chase, draw_exit, draw_row
from games.tip_pages import MIDDLE
from ui.dice import draw_die
from ui.font import fit
from ui.icons import BONE, MUSTACHE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Event
    from games.table import Table
    from games.tip_pages import Tip
    from ui.canvas import Canvas


def tips_at(table: Table[State], cue: Event) -> list[Tip]:
    if cue[0] == kinds.MISSED:
        return [("Why it missed", _short, "Your die must beat the\ndistance. Get closer!")]
    if cue[0] == kinds.RUSED:
        return [("A ruse", draw_exit, "An exit turns the card over.\nThe rival must follow.")]
    if cue[1] == DECLARING:
        text = "Move again, or fire from\n3 paths away or nearer."
        if table.state.jammed:
            text = "Move again. Unless jammed,\nguns reach up to 3 paths."
        return [("Three dice a turn", _reach, text)]
    beagle, baron = fit(table.name(0), 37), fit(table.name(1), 37)
    marks = (BONE, MUSTACHE)[1 - table.state.mover]

    def cubes(canvas: Canvas) -> None:
        draw_chase(canvas, "2415", "   ", (beagle, "", "", baron))

    def toll(canvas: Canvas) -> None:
        draw_row(canvas, "246", " " + marks, ("", "free", "-1 die"))

    return [
        ("First to 10 wins", cubes, "Move just as far as you roll.\nLand on your rival to dive!"),
        ("Marks", toll, f"{marks} is your rival's mark.\nCrossing it costs you a die."),
    ]


def _reach(canvas: Canvas) -> None:
    draw_chase(canvas, "2415", "   ", ("", "1", "2", "3"))


def _short(canvas: Canvas) -> None:
    draw_chase(canvas, "245", "  ", ("", "1", "2"))
    draw_die(canvas, 6, MIDDLE - 11, 2)
