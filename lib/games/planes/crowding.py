"""Room for a marked piece's label, in a crowd that leaves none."""

from __future__ import annotations

from games.planes.picture import BOTTOM, TOP, take
from ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Point
    from games.planes.radar import Area, RadarView


_SHIFTS = ((0, 0), (10, 0), (-10, 0), (0, 10), (0, -10), (20, 0), (-20, 0))  # of a last resort


def squeeze_in(radar: RadarView, piece: int, taken: list[int]) -> None:
    """Label a piece over as little as can be: lines, then outlines, other planes, and the ghost."""
    blank, ghosts = [0] * len(taken), [radar.pixel(pose) for pose in radar.shown[1]]
    planes = list(radar.places.values()) + [radar.pixel(pose) for pose in radar.lasting_ghosts]
    marked = [radar.places[own] for own in radar.marked]
    area = radar.label(piece, _with_spots(radar, radar.ground, ghosts))
    for spots in (planes + ghosts, marked + ghosts, marked):
        if not area:
            radar.is_overwritten = True
            area = _label_nearby(radar, piece, _with_spots(radar, blank, spots))
    if area:
        left, top, wide, high = area
        take(taken, left, top, left + wide - 1, top + high - 1)
        # Rubbing out the dots that it has covered would make holes in it.
        radar.lit[:] = [
            dot
            for dot in radar.lit
            if not (0 <= dot % WIDTH - left < wide and 0 <= dot // WIDTH - top < high)
        ]


def _with_spots(radar: RadarView, ground: list[int], spots: list[Point]) -> list[int]:
    """Return what a label must keep off: this ground, the other labels, and planes at `spots`."""
    kept = ground[:]
    for x, y in spots:
        if 0 <= x <= radar.right and TOP <= y <= BOTTOM:
            take(kept, max(0, x - 2), y - 2, min(radar.right, x + 2), y + 2)
    for left, top, wide, high in filter(None, radar.labels):
        take(kept, left, top, left + wide - 1, top + high - 1)
    return kept


def _label_nearby(radar: RadarView, piece: int, kept: list[int]) -> Area | None:
    area, (x, y) = None, radar.places[piece]
    for across, down in _SHIFTS:
        radar.places[piece] = x + across, y + down
        area = area or radar.label(piece, kept)
    radar.places[piece] = x, y
    return area
