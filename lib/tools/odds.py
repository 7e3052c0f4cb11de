"""An odds explorer for each game."""

from __future__ import annotations

from engine.baron import odds as duel
from engine.biplanes import odds as biplanes
from engine.jets.odds import damage_ways, pools
from menus.setup.form import Field, Form
from ui.canvas import BODY, FOOT, LINE
from ui.icons import KEY_B, LEFT_RIGHT
from ui.keys import BACK
from ui.odds import percent
from ui.widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shell.device import Device
    from ui.canvas import Canvas
    from ui.keys import Flow

_FORM_X = 66
_TALLEST = 15  # of the bars


def odds(device: Device) -> Flow:
    games = (
        ("Jets", _jets, (("Atk", 3, 1, 6), ("Def", 1, 0, 6), ("Range", 2, 1, 3), ("HP", 4, 1, 15))),
        ("Biplanes", _biplanes, (("Shots", 1, 1, 7), ("Barrels", 4, 1, 4))),
        ("Beagle & Baron", _duel, (("Paths", 2, 0, duel.REACH),)),
        ("Beagle solo", _solo, (("Dice", 5, 1, 5),)),
    )
    titles, cursor = [game[0] for game in games], 0
    while (chosen := (yield from choose(device.canvas, "Odds", titles, cursor))) is not None:
        cursor = chosen
        yield from _explore(device, *games[chosen])


def _explore(device: Device, title: str, draw: Callable[..., None], numbers: tuple) -> Flow:
    canvas, key = device.canvas, None
    fields = [Field(label, value, range(least, most + 1)) for label, value, least, most in numbers]
    canvas.page(title, "Odds")
    canvas.footer(f"{LEFT_RIGHT} Change  {KEY_B} Back")
    form = Form(device, fields, x=_FORM_X)
    while key not in BACK:
        canvas.fill(0, BODY, _FORM_X - 1, FOOT - BODY, 0)
        draw(canvas, *[field.value for field in fields])
        key, _ = yield from form.edit()


def _damage(canvas: Canvas, ways: list[int], hp: int) -> None:
    total = sum(ways)
    if ways[hp:]:  # nothing loses more than it has
        ways = ways[:hp] + [sum(ways[hp:])]
    _draw_histogram(canvas, 0, BODY, ways, _FORM_X - 2)
    canvas.text("Hit " + percent(total - ways[0], total), 0, FOOT - 2 * LINE)
    canvas.text("Kill " + percent(sum(ways[hp:]), total), 0, FOOT - LINE)


def _jets(canvas: Canvas, attack: int, defence: int, band: int, hp: int) -> None:
    _damage(canvas, damage_ways(*pools(attack, defence, band)), hp)


def _biplanes(canvas: Canvas, shots: int, barrels: int) -> None:
    miss, hit = [count // 18 for count in biplanes.shot_ways()]  # in halves, to stay small
    ways = [1]
    for _ in range(shots):
        ways = [stay * miss + rise * hit for stay, rise in zip(ways + [0], [0] + ways)]
    _damage(canvas, ways, barrels)


def _chances(canvas: Canvas, chances: tuple[tuple[str, int, int], ...]) -> None:
    for row, (label, ways, total) in enumerate(chances):
        y = BODY + row * 15
        canvas.text(f"{label} {percent(ways, total)}", 0, y)
        canvas.frame(0, y + 8, 60, 5)
        canvas.fill(0, y + 8, max(1, 60 * ways // total), 5)


def _duel(canvas: Canvas, distance: int) -> None:
    countered, struck = duel.dive_ways()
    shot = "Shot", duel.shot_ways(distance)[1], 36
    _chances(canvas, (shot, ("Dive", struck, 6), ("Counter", countered, 6)))


def _solo(canvas: Canvas, dice: int) -> None:
    """Show the chance that a fresh hand holds a die for a space."""
    total = 6**dice
    _chances(canvas, (("Number", total - 5**dice, total), ("Even, odd", total - 3**dice, total)))


def _draw_histogram(canvas: Canvas, x: int, y: int, ways: list[int], edge: int) -> None:
    """Draw a bar for each amount of damage, hollow for none, from x to the edge, 24 rows high."""
    pitch, most = min(14, (edge - x) // len(ways)), max(ways)
    for damage, count in enumerate(ways):
        left, height = x + damage * pitch, max(1, count * _TALLEST // most)
        draw = canvas.frame if not damage and height > 2 else canvas.fill
        draw(left, y + _TALLEST - height, pitch - 2, height)
        canvas.centre(str(damage), y + _TALLEST + 1, left + pitch // 2 - 1)
