"""The animation of a shot. Any key ends it, and does nothing else."""

from __future__ import annotations

from engine import events as kinds
from engine.game import find
from games.jets.pictures import as_advanced, draw_hp, shot_title
from games.planes.explosion import explode
from ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_JET = (
    "##..............",
    ".##.......##....",
    ".###.....#..#...",
    ".##############.",
    "################",
    ".....####.......",
    "....###.........",
)
_BALLOON = (
    ".....######.....",
    "....########....",
    "....########....",
    "....########....",
    ".....######.....",
    "......#..#......",
    "......####......",
)
_WIDE, _HIGH = 32, 14  # each is drawn at twice its size
_TOP, _LINE_OF_FIRE = 26, 33
_TARGET_X = WIDTH - _WIDE - 4
_FRAMES, _FRAME_MS, _STRIDE = 8, 50, 7
_DODGE = 2  # pixels a frame
_RATTLE = (1300, 0, 1300, 0, 1300, 0, 1300)


def fire(table: Table[State], before: State, events: list[Event]) -> Flow:
    """Show a shot cross the screen. Its target bursts, or climbs clear if it is unharmed."""
    canvas, piece, target = table.canvas, before.active, before.target
    advanced, is_hit = as_advanced(before), find(events, kinds.DAMAGED)
    is_missile = advanced and advanced.weapon and advanced.ammo[piece] >= 0
    shape = _JET if before.fighters[target].dial else _BALLOON
    canvas.page(shot_title(table, piece, target), "Fire!")
    for at, x in ((piece, 0), (target, _TARGET_X)):
        draw_hp(
            canvas, before, at, canvas.text(before.names[at] + " ", x, 48), 48, 30 - (x > 0) * 7
        )
    _draw(canvas, _JET, 0, _TOP)
    _draw(canvas, shape, _TARGET_X, _TOP)
    table.speaker.play(_RATTLE)
    for frame in range(_FRAMES):
        if frame and not is_hit:
            canvas.fill(_TARGET_X, _TOP - (frame - 1) * _DODGE, _WIDE, _HIGH, 0)
            _draw(canvas, shape, _TARGET_X, _TOP - frame * _DODGE)
        lead = _WIDE + (frame + 1) * (_STRIDE if is_hit else _STRIDE + 4)
        canvas.fill(_WIDE, _LINE_OF_FIRE - 1, min(lead, _TARGET_X) - _WIDE, 4, 0)
        for x in range(lead, _WIDE, -12):
            high = 4 if is_missile and x == lead else 1 if is_missile else 2
            canvas.fill(x - 6, _LINE_OF_FIRE + 1 - (high + 1) // 2, 6, high)
        if (yield _FRAME_MS) is not None:
            return
    if is_hit:
        if find(events, kinds.DESTROYED):
            canvas.fill(_TARGET_X, _TOP, _WIDE, _HIGH, 0)
        yield from explode(canvas, _TARGET_X + _WIDE // 3, _LINE_OF_FIRE)


def _draw(canvas: Canvas, shape: tuple[str, ...], x: int, y: int) -> None:
    for row, pixels in enumerate(shape):
        column = 0
        for run in pixels.split("."):
            if run:
                canvas.fill(x + 2 * column, y + 2 * row, 2 * len(run), 2)
            column += len(run) + 1
