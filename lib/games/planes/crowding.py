"""Room for a marked piece's label, in a crowd that leaves none."""

from __future__ import annotations

from games.planes.picture import take
from ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.planes.radar import RadarView


_SHIFTS = ((0, 0), (10, 0), (-10, 0), (0, 10), (0, -10), (20, 0), (-20, 0))  # of a last resort


def squeeze_in(radar: RadarView, piece: int, taken: list[int]) -> None:
    """Label a piece over lines and ghosts, or failing that over all but the marked planes."""
    ground, planes = radar.ground[:], [0] * len(taken)
    for marked in radar.marked:
        x, y = radar.places[marked]
        take(planes, max(0, x - 2), y - 2, min(radar.right, x + 2), y + 2)
    for left, top, wide, high in filter(None, radar.labels):
        for kept in (ground, planes):
            take(kept, left, top, left + wide - 1, top + high - 1)
    area = radar.label(piece, ground)
    x, y = radar.places[piece]
    for across, down in _SHIFTS:
        radar.places[piece] = x + across, y + down
        area = area or radar.label(piece, planes)
    radar.places[piece] = x, y
    if area:
        left, top, wide, high = area
        take(taken, left, top, left + wide - 1, top + high - 1)
        # Rubbing out the dots that it has covered would make holes in it.
        radar.lit[:] = [
            dot
            for dot in radar.lit
            if not (0 <= dot % WIDTH - left < wide and 0 <= dot // WIDTH - top < high)
        ]
