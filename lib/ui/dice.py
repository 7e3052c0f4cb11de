"""Dice with pips: drawn and tumbled."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ui.canvas import Canvas
    from ui.keys import Flow
    from ui.speaker import Speaker

SIZE = 14
PITCH = 16
# By face, the pips' places on a 3 x 3 grid. Face 0 is a die whose number nobody gave.
_PIPS = (b"", b"\4", b"\2\6", b"\2\4\6", b"\0\2\6\10", b"\0\2\4\6\10", b"\0\2\3\5\6\10")
_FRAMES, _FRAME_MS = 2, 20
_RATTLE = (900, 0, 1300, 0, 700)


def draw_die(canvas: Canvas, x: int, y: int, face: int, solid: bool = True) -> None:
    """Draw a die: solid if it counts (a hit, a block), and hollow if not."""
    canvas.fill(x + 1, y, SIZE - 2, SIZE)
    canvas.fill(x, y + 1, 1, SIZE - 2)
    canvas.fill(x + SIZE - 1, y + 1, 1, SIZE - 2)
    if not solid:
        canvas.fill(x + 1, y + 1, SIZE - 2, SIZE - 2, 0)
    for place in _PIPS[face]:
        canvas.fill(x + 3 + place % 3 * 3, y + 3 + place // 3 * 3, 2, 2, int(not solid))


def draw_dice(
    canvas: Canvas, x: int, y: int, faces: Sequence[int], least: int = 0, pitch: int = PITCH
) -> None:
    """Draw a row of dice, solid from the face `least` up."""
    for index, face in enumerate(faces):
        draw_die(canvas, x + index * pitch, y, face, face >= least)


def tumble(
    canvas: Canvas,
    speaker: Speaker,
    x: int,
    y: int,
    faces: Sequence[int],
    least: int = 0,
    pitch: int = PITCH,
) -> Flow:
    """Throw a row of dice onto the screen. Any key skips to where they land."""
    speaker.play(_RATTLE)
    for frame in range(_FRAMES * canvas.animates):
        spinning = [(frame * 2 + index) % 6 + 1 for index in range(len(faces))]
        draw_dice(canvas, x, y, spinning, 7, pitch)
        if (yield _FRAME_MS) is not None:
            break
    draw_dice(canvas, x, y, faces, least, pitch)
