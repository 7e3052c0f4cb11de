"""How Biplanes shows a move and a plane's barrels."""

from __future__ import annotations

from engine.biplanes import rules
from engine.biplanes.rules import FLY, LEFT
from ui.canvas import BODY, LINE
from ui.icons import BARREL, DEGREES, LOST_BARREL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action
    from engine.geometry import Pose
    from games.radar import Radar
    from ui.canvas import Canvas


def barrels(state: State, piece: int) -> str:
    if not state.flying[piece]:
        return "out"
    left = state.hp[piece]
    return BARREL * left + LOST_BARREL * (rules.BARRELS - left) if left else "doomed"


def draw_barrels(canvas: Canvas, state: State) -> None:
    for piece, name in enumerate(state.names):
        canvas.text(name, 0, BODY + piece * LINE)
        canvas.text(barrels(state, piece), 9, BODY + piece * LINE)


def in_words(move: Action) -> str:
    if move[0] == rules.BARREL:
        return "Barrel " + ("left" if move[1] == LEFT else "right")
    if not move[1]:
        return "Straight on"
    return f"{'Right' if move[1] > 0 else 'Left'} {abs(move[1])}{DEGREES}"


def listed(state: State, pieces: list[int]) -> str:
    return ("," if len(pieces) < 3 else "").join([state.names[piece] for piece in pieces])


def draw_move(radar: Radar, state: State, start: Pose, move: Action, end: Pose) -> None:
    """The template's centre line, and the line of fire from where the move ends."""
    if move[0] == FLY:
        radar.ray(state.nose(start), end[2], state.length)
    radar.ray(state.nose(end), end[2], 2 * state.length, 2)
