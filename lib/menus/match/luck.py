"""How the dice have treated each player, a page for each."""

from __future__ import annotations

from engine.game import EXACT
from engine.luck import COUNTS, DEALT, EXPECTED, FIRST_FACE
from games import catalogue
from ui.canvas import BODY, LINE
from ui.flows import counted
from ui.keys import BACK, STEP, A
from ui.widgets import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_FLOOR = 46  # of the bars
_PITCH = 21


def luck(table: Table, counts: list[int]) -> Flow:
    canvas, about = table.canvas, catalogue.about(table.setup.game)
    players = min(len(about.SEATS), len(table.state.players))
    lacks_faces = table.setup.real_dice and about.FACELESS_SHOTS
    seat = 0
    while seat < players:
        canvas.page(table.name(seat) + "'s luck", f"{seat + 1}/{players}" * (players > 1))
        _draw(canvas, counts[seat * COUNTS : (seat + 1) * COUNTS], players > 1, lacks_faces)
        hints(canvas, "Next" if seat + 1 < players else "OK")
        key = yield
        if key in BACK:
            return
        seat = seat + 1 if key == A else (seat + STEP.get(key, 0)) % players


def tenths(total: int, parts: int) -> str:
    """Write a fraction that is not negative, to one place."""
    rounded = (20 * total + parts) // (2 * parts)
    return f"{rounded // 10}.{rounded % 10}"


def mean_roll(faces: list[int]) -> str:
    """Write the mean of dice that are counted by face."""
    pips, dice = sum([face * count for face, count in enumerate(faces, 1)]), sum(faces)
    return f"{counted(dice, 'die', 'dice')}, average {tenths(pips, dice)}"


def _draw(canvas: Canvas, counts: list[int], shoots: bool, lacks_faces: bool) -> None:
    faces, top = counts[FIRST_FACE:], BODY + LINE
    dice = sum(faces)
    if shoots:
        canvas.centre(f"Damage {counts[DEALT]}, expected {tenths(counts[EXPECTED], EXACT)}", BODY)
    elif dice:
        canvas.centre(mean_roll(faces), BODY)
    if not dice:
        text = "Real dice were keyed in without their faces." if lacks_faces else "No dice yet."
        canvas.prose(text, 0, top + LINE)
        return
    if lacks_faces:
        canvas.centre("Real shots: faces unknown", top)
        top += LINE
    tallest = _FLOOR - top - LINE
    for index, count in enumerate(faces):
        middle, high = 11 + index * _PITCH, 1 + count * tallest // max(faces)
        canvas.fill(middle - 4, _FLOOR - high, 9, high)
        canvas.centre(str(count), _FLOOR - high - 8, middle)
        canvas.centre(chr(index + 1), _FLOOR + 1, middle)
