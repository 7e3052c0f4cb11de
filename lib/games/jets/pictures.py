"""How Jets draws a maneuver, hit points and a firing arc."""

from __future__ import annotations

from engine.geometry import rotate
from engine.jets.fighters import speed_of, turn_of
from engine.jets.flight import BAND
from ui.font import fit
from ui.icons import DEGREES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.radar import Radar
    from ui.canvas import Canvas

_FINE = 16  # an arrow is laid out in sixteenths of a pixel


def draw_arrow(canvas: Canvas, x: int, y: int, maneuver: int, segment: int) -> None:
    """An arrow that rises from (x, y), with one segment for each speed."""
    turn, pieces = turn_of(maneuver), 3 * speed_of(maneuver)
    x, y = x * _FINE + _FINE // 2, y * _FINE + _FINE // 2
    for piece in range(pieces):
        step_x, step_y = rotate(0, segment * _FINE // 3, turn * (2 * piece + 1) // (2 * pieces))
        if piece % 3 < 2 or piece == pieces - 1:  # the rest are the breaks
            canvas.line(x // _FINE, y // _FINE, (x + step_x) // _FINE, (y - step_y) // _FINE)
        x, y = x + step_x, y - step_y
    x, y = x // _FINE, y // _FINE
    for barb in (135, -135):
        step_x, step_y = rotate(0, 3 + segment // 8, turn + barb)
        canvas.line(x, y, x + step_x, y - step_y)


def in_words(maneuver: int) -> str:
    turn = turn_of(maneuver)
    way = f"{'Right' if turn > 0 else 'Left'} {abs(turn)}{DEGREES}" if turn else "Forward"
    return f"{way} {speed_of(maneuver)}x"


def called(state: State, piece: int, room: int = 50) -> str:
    """A piece's letter and its fighter's name."""
    fighter = state.fighters[piece]
    return f"{state.names[piece]} {fit(fighter.name, room, fighter.label)}"


def draw_hp(canvas: Canvas, state: State, piece: int, x: int, y: int, room: int) -> None:
    """A bar with a block for each hit point, and a stub for each one lost."""
    full, left = state.full_hp[piece], state.hp[piece] * state.flying[piece]
    pitch = max(2, min(5, room // full))
    for point in range(full):
        high = 6 if point < left else 1
        canvas.fill(x + point * pitch, y + 7 - high, pitch - 1, high)


def draw_arc(radar: Radar, state: State, piece: int) -> None:
    pose = state.pose(piece)
    for edge in (-state.arc // 2, state.arc // 2):
        radar.ray(pose, pose[2] + edge, 3 * BAND + 2 * state.half_base, 2)
